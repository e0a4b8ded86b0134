import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { defineRagdoll, HUMANOID_RAGDOLL } from "@jgengine/core/world";
import { invertQuat, multiplyQuats, rotate } from "../../core/src/math/quat.js";
import { add, distanceBetween } from "../../core/src/math/vec3.js";
import { createRapierBackend } from "./index.js";

const dummy = defineRagdoll("dummy");
const definition = defineGame({ name: "dolls", physics: { backend: await createRapierBackend(), gravity: 9.81 } });

function play(seconds, prepare) {
  const runner = createHeadlessRunner({ definition, player: { userId: "ann" } });
  onTestFinished(() => runner.dispose());
  prepare(runner.ctx);
  for (let step = 0; step < seconds * 20; step++) runner.step(0.05);
  return runner.ctx;
}

test("a ragdoll that is hit, and saved as it falls, ends lying in one piece with its knees the right way", () => {
  const falling = play(0.5, (ctx) => {
    dummy.spawn(ctx, { id: "bob", position: [0, 0.5, 0], rotationY: 1 });
    dummy.applyImpulse(ctx, "bob", [60, 0, 20], "chest");
  });
  const { physics } = play(6, (ctx) => ctx.hydrate(JSON.parse(JSON.stringify(falling.snapshot()))));
  for (const { name } of HUMANOID_RAGDOLL) {
    const { position, velocity } = physics.body(`bob.${name}`);
    expect(position[1], name).toBeWithin(0.03, 0.45);
    expect(Math.hypot(...velocity), name).toBeLessThan(0.1);
    for (const { a, b, anchorA, anchorB, limits } of physics.jointsOf(`bob.${name}`).map(physics.joint)) {
      const [parent, child] = [physics.body(a), physics.body(b)];
      const pivotOf = (body, anchor) => add(body.position, rotate(body.rotation, anchor));
      expect(distanceBetween(pivotOf(parent, anchorA), pivotOf(child, anchorB))).toBeLessThan(0.02);
      const [x, , , w] = multiplyQuats(invertQuat(parent.rotation), child.rotation);
      if (limits) expect(2 * Math.atan(x / w), b).toBeWithin(limits[0] - 0.1, limits[1] + 0.1);
    }
  }
});
