import { flat, type GameContext, type GameContextContent, type Vec3 } from "@jgengine/core";

/** Metres from wall to wall. */
export const WIDTH = 48;
export const ground = flat({ bounds: { w: WIDTH, d: WIDTH } });

/** The solid kinds, by their width, height and depth. */
export const BLOCKS = {
  wall: [WIDTH + 2, 4, 1],
  keep: [10, 3, 10],
  deck: [8, 1.75, 8],
  step1: [1, 0.35, 3],
  step2: [1, 0.7, 3],
  step3: [1, 1.05, 3],
  step4: [1, 1.4, 3],
  pillar: [2, 7, 2],
  screen: [6, 2.8, 0.8],
  cover: [3.2, 1.1, 0.8],
  crate: [1.2, 1.2, 1.2],
} satisfies Record<string, Vec3>;

export type Block = keyof typeof BLOCKS;

export const objectById: GameContextContent["objectById"] = (kind) => ({ size: BLOCKS[kind as Block] });

/** A point and its three copies about the middle, each a quarter turn on. */
export const fourfold = ([x, y, z]: Vec3): Vec3[] => [
  [x, y, z],
  [z, y, -x],
  [-x, y, -z],
  [-z, y, x],
];

const QUARTER: readonly (readonly [Block, Vec3])[] = [
  ["wall", [0, 0, 24.5]],
  ["deck", [20, 0, 20]],
  ["step1", [12.5, 0, 22.5]],
  ["step2", [13.5, 0, 22.5]],
  ["step3", [14.5, 0, 22.5]],
  ["step4", [15.5, 0, 22.5]],
  ["pillar", [10, 0, 10]],
  ["screen", [0, 0, 16.5]],
  ["cover", [-10.5, 0, 17]],
  ["crate", [9, 0, 17]],
  ["crate", [10.3, 0, 17.3]],
  ["crate", [9.7, 1.2, 17.1]],
  ["crate", [4.2, 3, 4.2]],
];

/** Where those who have not yet come in look on from. */
export const LOOKOUT: Vec3 = [-10, 6, -22];
export const JUMP_PADS = fourfold([0, 0, 9]);
export const SPAWNS = [...fourfold([6, 0, 21]), ...fourfold([-13.5, 0, 20])];

/** The places that bots roam between. */
export const WAYPOINTS = [
  ...SPAWNS,
  ...fourfold([7, 0, 7]),
  ...fourfold([5.5, 0, 13]),
  ...fourfold([-5.5, 0, 13]),
  ...fourfold([13.5, 0, 13.5]),
  ...fourfold([-5.5, 0, 20]),
  ...fourfold([20, 1.75, 20]),
];

/** After a change to the level, `npm run bake` makes the bots' navmesh again. */
export function buildLevel(ctx: GameContext): void {
  ctx.scene.object.place("keep", 0, 0, 0);
  for (const [kind, position] of QUARTER) {
    for (const [turns, place] of fourfold(position).entries()) {
      ctx.scene.object.place(kind, ...place, { rotation: (turns * Math.PI) / 2 });
    }
  }
}
