import { createHeadlessRunner, DEFAULT_WALK_CODES, defineGame } from "../../index.js";
import { defineScene } from "./defineScene.js";

export const WALL = { id: "wall", url: "wall.glb", bounds: { min: [-2, 0, -0.5], max: [2, 4, 0.5] } };
export const piece = (id, x, z, more = {}) => ({ id, catalogId: "wall", position: [x, 0, z], ...more });
export const documentOf = (parts) => ({ version: 1, assets: [WALL], ...parts });

/** A game on a document. Its command `do` calls a method of `ctx.scene.object`. */
export function gameOf(parts, { kinds, ...config } = {}) {
  return defineGame({
    name: "keep",
    simulation: { hz: 20 },
    input: DEFAULT_WALK_CODES,
    scene: defineScene(documentOf(parts), { kinds }),
    commands: { do: { apply: (ctx, [method, ...args]) => void ctx.scene.object[method](...args) } },
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }) },
    ...config,
  });
}

export const start = (parts, config) => createHeadlessRunner({ definition: gameOf(parts, config) });

/** Where a player who walks along +Z for three seconds ends. */
export function walk(runner) {
  for (let tick = 0; tick < 60; tick++) runner.step(1 / 20, { held: ["moveForward"] });
  return runner.ctx.scene.entity.get(runner.userId).position;
}
