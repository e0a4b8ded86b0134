import { onTestFinished } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";

export const LAGGY = { rttMs: 150, jitterMs: 30 };
export const FORWARD = { held: ["moveForward"] };

/** A game in which each player has an avatar, hosted over a laggy link until the test ends. */
export function openCourse({ loop, ...config } = {}, options = {}) {
  const game = defineGame({
    name: "course",
    simulation: { hz: 20 },
    input: DEFAULT_WALK_CODES,
    loop: {
      onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
      ...loop,
    },
    ...config,
  });
  const world = createTestWorld({ game, link: LAGGY, ...options });
  onTestFinished(() => world.close());
  return world;
}

/** Gives an array that gets an entity's drawn pose for each of a client's frames. */
export function film(client, id = client.userId) {
  const poses = [];
  client.eachFrame(() => poses.push(client.ctx.sim.renderPose(id)));
  return poses;
}

/** The differences along one axis between each pose and the next. */
export function strides(poses, axis) {
  return poses.slice(1).map((pose, n) => pose[axis] - poses[n][axis]);
}
