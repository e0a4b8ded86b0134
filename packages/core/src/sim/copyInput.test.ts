import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createSoloWorld } from "../game/soloWorld.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";

const game = defineGame({
  name: "keep",
  commands: { keep: { apply: (ctx, input) => ctx.game.store.set("kept", input) } },
});

test.each(
  [
    [{ aim: [0, Number.NaN] }, "input.aim[1]: expected plain data, not NaN"],
    [Infinity, "input: expected plain data, not Infinity"],
    [[undefined], "input[0]: expected plain data, not undefined"],
    [{ items: new Set(["axe"]) }, "input.items: expected plain data, not a Set"],
    [{ at: new Date(0) }, "input.at: expected plain data, not a Date"],
    [{ done: () => 1 }, "input.done: expected plain data, not a function"],
  ].map((pair) => ({ input: pair[0], detail: pair[1] })),
)("input that JSON would change is refused, solo and hosted: $detail", async ({ input, detail }) => {
  const refusal = { ok: false, reason: "invalid-input", detail };
  expect(await createSoloWorld({ game }).run("keep", input)).toEqual(refusal);
  const world = createTestWorld({ game, seed: 1 });
  const ann = await world.join("ann");
  expect(await world.wait(ann.run("keep", input))).toEqual(refusal);
  expect(world.ctx.game.store.has("kept")).toBe(false);
  await world.close();
});
