import { createHeadlessRunner } from "@jgengine/core";
import { expect, test } from "vitest";
import { game } from "./game.js";

test("a player walks forward", () => {
  const { ctx, userId, step } = createHeadlessRunner({ definition: game });
  for (let tick = 0; tick < 60; tick++) step(1 / 60, { held: ["moveForward"] });
  expect(ctx.scene.entity.get(userId)?.position[2]).toBeGreaterThan(3);
});
