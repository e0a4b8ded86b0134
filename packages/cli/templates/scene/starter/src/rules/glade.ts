import type { GameContext, GameContextContent, GameContextObjectEntry } from "@jgengine/core";
import { spawnCrystal } from "./crystals.js";
import { scene } from "./scene.js";

/** The box of each kind of object, which walkers bump into. */
const BODIES = new Map<string, GameContextObjectEntry>([
  ["pine", { size: [0.7, 4, 0.7] }],
  ["boulder", { size: [1.5, 0.9, 1.5] }],
  ["flowers", { solid: false }],
  ["lantern", { solid: false }],
]);

export const content: GameContextContent = { objectById: (kind) => BODIES.get(kind) };

/** Gives a new world its crystals. A saved one keeps those that it has, so delete the save to see a change of them. */
export function growGlade(ctx: GameContext): void {
  for (const { position } of scene.markers(ctx, "crystal")) spawnCrystal(ctx, position[0], position[2]);
}
