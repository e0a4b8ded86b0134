import assert from "node:assert";
import { createWorldMirror } from "@jgengine/core/runtime/worldMirror";
import { diffSnapshots } from "@jgengine/core/runtime/worldReplication";
import { mutateValue } from "../mutate.js";
import { accepts } from "../ownErrors.js";
import type { Target } from "../target.js";
import { openFair, visit } from "./fair.js";

/** A JSON diff from a host. One that is refused changes nothing, and the sound one is then taken. */
export const worldDiffs: Target = () => {
  const session = openFair();
  const baseline = session.runner().context().snapshot();
  visit(session);
  const valid = { ...diffSnapshots(baseline, session.runner().context().snapshot(), 2), baseRevision: 1 };
  return (dice, show) => {
    const ctx = openFair().runner().context();
    const mirror = createWorldMirror(ctx);
    mirror.applyBaseline(1, baseline);
    const before = ctx.sim.hash();
    const damaged = show(mutateValue(dice, valid)) as typeof valid;
    if (accepts(() => mirror.applyDiff(damaged))) {
      assert(Number.isSafeInteger(mirror.revision()), "The mirror's revision is no whole number.");
      return "decoded";
    }
    assert.deepStrictEqual([ctx.sim.hash(), mirror.revision()], [before, 1], "A refused diff changed the mirror.");
    assert(
      accepts(() => mirror.applyDiff(valid)),
      "The sound diff was refused.",
    );
    return "refused";
  };
};
