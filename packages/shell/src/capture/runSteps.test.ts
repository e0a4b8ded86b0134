import { expect, test } from "bun:test";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { runSteps } from "./runSteps.js";

test("a refused step is named with its place and cause, and no later one is taken", async () => {
  const commands = { pay: { apply: () => ({ reason: "too-poor", detail: "It costs 5." }) } };
  const world = createSoloWorld({ game: defineGame({ name: "shop", commands }) });
  const taken = [];
  const steps = [() => taken.push(0), "pay", () => taken.push(2)];
  await expect(runSteps(world, {}, "capture.views.shop.steps", steps)).rejects.toThrow(
    'capture.views.shop.steps[1]: The command "pay" was refused as too-poor: It costs 5.',
  );
  expect(taken).toEqual([0]);
  await world.close();
});
