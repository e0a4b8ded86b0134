import { cos, type GameContext, type GameContextContent, type GameContextObjectEntry, sin } from "@jgengine/core";
import { spawnCrystal } from "./crystals.js";
import { placeLantern } from "./lanterns.js";

/** The box of each kind of object, which walkers bump into. */
const BODIES = new Map<string, GameContextObjectEntry>([
  ["pine", { size: [0.7, 4, 0.7] }],
  ["boulder", { size: [1.5, 0.9, 1.5] }],
  ["flowers", { solid: false }],
  ["lantern", { solid: false }],
]);

export const content: GameContextContent = { objectById: (kind) => BODIES.get(kind) };

/** Lays out a new world. A saved one keeps what it has, so delete the save to see a change here. */
export function growGlade(ctx: GameContext): void {
  const place = (kind: string, [x, z]: Spot): string =>
    ctx.scene.object.place(kind, x, ctx.world.groundHeightAt(x, z), z, { rotation: x * z });
  for (const spot of scatter(120, 19, 44, 0)) place("pine", spot);
  for (const spot of scatter(16, 9, 36, 1)) place("boulder", spot);
  for (const spot of scatter(90, 4, 28, 2)) place("flowers", spot);
  for (const spot of scatter(32, 4, 24, 4)) spawnCrystal(ctx, ...spot);
  placeLantern(ctx, 4, 4.5);
  placeLantern(ctx, -7, 7);
}

type Spot = [x: number, z: number];

/** Spots spread evenly between two distances from the middle, like the seeds of a sunflower. */
function scatter(count: number, near: number, far: number, firstAngle: number): Spot[] {
  return Array.from({ length: count }, (_, index) => {
    const radius = Math.sqrt(near * near + ((far * far - near * near) * index) / count);
    const angle = firstAngle + 2.39996 * index;
    return [radius * sin(angle), radius * cos(angle)];
  });
}
