import { expect, onTestFinished } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { Simulation } from "../../game/simulation.js";
import { checkInputFrame } from "../../input/inputFrame.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";

export const backend = () => createPhysicsWorldBackend({ onWarning() {} });
export const WALKERS = [
  ["without a backend", {}],
  ["with a backend", { backend }],
];
export const near = (point) => point.map((at) => expect.closeTo(at, 1));

export function gameIn(world, position, config = {}) {
  return defineGame({
    name: "grids",
    simulation: { hz: 20 },
    input: { moveForward: ["KeyW"], jump: ["Space"] },
    world,
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, position }) },
    ...config,
  });
}

/** A host's world with ann in it. `play` holds some actions for a time, facing +X, and gives where she ends. */
export function playIn(world, position, config) {
  const failures = [];
  onTestFinished(() => expect(failures).toEqual([]));
  const onError = (error) => failures.push(error);
  const simulation = new Simulation({ definition: gameIn(world, position, config), onError }, "host");
  simulation.boot();
  simulation.join("ann");
  const { ctx } = simulation;
  function play(seconds, ...held) {
    for (let step = 0; step < 20 * seconds; step++) {
      simulation.input("ann", checkInputFrame({ held, look: { yaw: Math.PI / 2, pitch: 0 } }));
      simulation.step(0.05);
    }
    return ctx.scene.entity.get("ann").position;
  }
  return { ctx, play };
}

/** Each triangle of a mesh, with the normal that its winding gives and the one that it states. */
export function trianglesOf({ positions, normals, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, at) => {
    const [a, b, c] = [0, 1, 2].map((i) => [...positions.subarray(3 * indices[3 * at + i]).subarray(0, 3)]);
    const cross = (i, j) => (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    return {
      middle: a.map((_, axis) => (a[axis] + b[axis] + c[axis]) / 3),
      wound: [cross(1, 2), cross(2, 0), cross(0, 1)].map((part) => Math.sign(part) + 0),
      normal: [...normals.subarray(3 * indices[3 * at], 3 * indices[3 * at] + 3)],
    };
  });
}
