import { expect, test } from "bun:test";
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
