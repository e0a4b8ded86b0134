import assert from "node:assert";
import { createMirroredWorld } from "@jgengine/core/internal";
import { mutateBytes } from "../mutate.js";
import { accepts } from "../ownErrors.js";
import type { Target } from "../target.js";
import { fair } from "./fair.js";
import { overhear } from "./messages.js";

/** A host's binary frames. One that is refused changes nothing, and either way the next baseline mends the mirror. */
export const frames: Target = async () => {
  const valid = (await overhear()).fromHost.filter((data) => typeof data !== "string");
  const open = (): ReturnType<typeof createMirroredWorld> =>
    createMirroredWorld({ definition: fair, player: { userId: "ann", isNew: true }, onError() {} });
  const sound = open();
  for (const frame of valid) sound.apply(frame);
  const expected = sound.ctx.snapshot();

  return (dice, show) => {
    const mirror = open();
    const at = dice.chance(0.4) ? 0 : dice.between(0, valid.length - 1);
    for (const frame of valid.slice(0, at)) mirror.apply(frame);
    const before = mirror.ctx.snapshot();
    const damaged = show(mutateBytes(dice, valid[at]));
    const isTaken = accepts(() => mirror.apply(damaged));
    if (isTaken) accepts(() => mirror.ctx.sim.advance(0.02));
    const after = mirror.ctx.snapshot();
    if (!isTaken) {
      assert.deepStrictEqual(after, before, "A refused frame changed the mirror.");
      assert(!accepts(() => mirror.apply(valid[1])), "Changes were taken without a baseline.");
    }
    mirror.expectBaseline();
    assert(
      accepts(() => valid.map(mirror.apply)),
      "The next baseline was refused.",
    );
    assert.deepStrictEqual(mirror.ctx.snapshot(), expected, "The next baseline did not mend the mirror.");
    return isTaken ? "decoded" : "refused";
  };
};
