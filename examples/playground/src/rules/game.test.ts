import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner } from "@jgengine/core";
import { game } from "./game.js";
import { DECK_TOP } from "./yard.js";

function play() {
  const runner = createHeadlessRunner({ definition: game, player: { userId: "ann" } });
  onTestFinished(() => runner.dispose());
  const steps = (count, ...held) => {
    for (let step = 0; step < count; step++) runner.step(1 / 30, { held });
  };
  return { ...runner.ctx.scene, steps, run: (name) => runner.ctx.game.commands.run(name, {}).status };
}

test("a blast fells the tower, and rebuilding leaves as much as there was", () => {
  const { entity, object, run } = play();
  const counts = () => [entity.ids().length, object.list().length];
  const [entities, objects] = counts();
  entity.setPose("ann", { position: [-3, 0, 28] });
  run("blast");
  expect(counts()[1]).toBe(objects - 18);
  run("rebuild");
  expect(counts()).toEqual([entities, objects]);
});

test("getting out rights a car, only a near one can be entered, and the stairs lead to the deck", () => {
  const { entity, steps, run } = play();
  expect(run("ride")).toBe("applied");
  entity.setPose("buggy", { position: [-3, 1.3, 2], rotationZ: Math.PI });
  run("ride");
  expect([entity.get("buggy").rotationZ, entity.get("ann").hidden]).toEqual([0, false]);
  entity.setPose("ann", { position: [DECK_TOP[0] - 1.4, 0, 6] });
  expect(run("ride")).toBe("rejected");
  steps(56, "moveForward");
  expect(entity.get("ann").position[1]).toBeCloseTo(DECK_TOP[1], 1);
});
