import { expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createGameContext } from "@jgengine/core/runtime/gameContext";
import { seemsGrounded } from "./seemsGrounded.js";

test("what rises is on its feet just over the ground or a solid object, and in the air further up", () => {
  const ctx = createGameContext({
    definition: defineGame({ name: "steps", content: { objectById: () => ({ size: [2, 1, 2] }) } }),
  });
  ctx.scene.object.place("step", 5, 0, 0);
  const rising = (x, y) => seemsGrounded(ctx, [x, y, 0], 0.02);
  expect([rising(0, 0.05), rising(5, 1.05), rising(0, 1.05), rising(5, 1.5)]).toEqual([true, true, false, false]);
  expect(seemsGrounded(ctx, [0, 3, 0], 0)).toBe(true);
});
