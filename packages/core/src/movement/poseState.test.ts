import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHeadlessRunner } from "../game/headlessRunner.js";
import { DEFAULT_WALK_CODES } from "../input/bindings.js";
import { createPoseState } from "./poseState.js";

test("an allowed pose changes the hitbox and speed, and comes back from a snapshot", () => {
  const allowed = (id) => (id === "ann" ? { poses: ["crouch"] } : null);
  const poses = createPoseState(allowed);
  const refusal = { reason: "pose-not-allowed" };
  expect([poses.set("ann", "crouch"), poses.set("ann", "prone"), poses.set("bob", "crouch")]).toEqual([
    null,
    refusal,
    refusal,
  ]);
  expect(() => poses.set("ann", "fly")).toThrow("A pose must be one of");
  const copy = createPoseState(allowed);
  copy.restore(JSON.parse(JSON.stringify(poses.snapshot())));
  expect([copy.get("ann"), copy.get("bob"), copy.speedScale("ann")]).toEqual(["crouch", "stand", 0.5]);
  expect(copy.colliders("ann").hitboxes[0].shape.halfExtents[1]).toBe(copy.height("ann") / 2);
  expect([copy.set("ann", "stand"), copy.snapshot()]).toEqual([null, []]);
});

test("in a world, a pose slows an avatar, lowers hitboxes and is saved", () => {
  const head = { name: "head", shape: { kind: "sphere", radius: 0.2 }, offset: [0, 3.6, 0] };
  const content = { entityById: (kind) => (kind === "troll" ? { colliders: { hitboxes: [head] } } : null) };
  const definition = defineGame({ name: "poses", input: DEFAULT_WALK_CODES, content });
  const runner = createHeadlessRunner({ definition, player: { userId: "ann" } });
  const { ctx } = runner;
  const { entity } = ctx.scene;
  entity.spawn("hero", { id: "ann", movement: { walkSpeed: 8 } });
  entity.spawn("troll", { id: "troll" });
  const poses = createPoseState(() => ({ poses: ["crouch", "prone"] }), ctx);
  const shot = (y) => entity.raycast({ origin: [5, y, 0], direction: [-1, 0, 0], maxDistance: 9 })?.id;
  const standing = ctx.sim.snapshot();
  expect([poses.set("ann", "prone"), poses.set("troll", "crouch"), poses.set("nobody", "crouch")]).toEqual([
    null,
    null,
    { reason: "unknown-entity" },
  ]);
  expect([0.6, 0.8, 2.2, 3.6].map(shot)).toEqual(["ann", undefined, "troll", undefined]);
  runner.step(0.1, { held: ["moveForward"] });
  expect(entity.get("ann").position[2]).toBeCloseTo(0.2);
  ctx.sim.restore(standing);
  expect([poses.snapshot(), shot(3.6)]).toEqual([[], "troll"]);
  expect(() => entity.update("ann", { movement: { pose: "fly" } })).toThrow("pose must be one of");
});
