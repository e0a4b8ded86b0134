import { checkList, checkWhole } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { Ray } from "../../state/traceRay.js";
import { type HasState, STATE, type WorldState } from "../../state/worldState.js";
import type { GroundMesh } from "../ground/meshGround.js";
import type { WorldFeature } from "../worldFeature.js";
import { meshVoxels } from "./meshVoxels.js";
import { pickBlock, type VoxelHit } from "./pickBlock.js";
import { EDITS, type EditRow, writeEdits } from "./voxelEdits.js";
import { CHUNK, VoxelGrid } from "./voxelGrid.js";
import { resolveVoxelRules, type VoxelWorldConfig } from "./voxelRules.js";

/** A world of blocks. Its own `groundHeightAt` knows of no edits: `ctx.world.groundHeightAt` does. */
export interface VoxelWorldFeature extends WorldFeature {
  readonly kind: "voxel";
  /** The side of a chunk in metres. */
  readonly chunkSize: number;
  /** The name of the block at a place in whole numbers, or null for air. */
  get(ctx: HasState, at: Vec3): string | null;
  /**
   * Places a block, or with null digs one out. It gives null, or a refusal that a command can return.
   * @capability Dig or place a block
   */
  set(ctx: HasState, at: Vec3, block: string | null): { reason: "out-of-world" } | null;
  /** Sets all of a box between two corners, both included, or none of it. It holds at most 65,536 blocks. */
  fill(ctx: HasState, from: Vec3, to: Vec3, block: string | null): { reason: "out-of-world" } | null;
  /**
   * The first block and face that a ray of at most 1,024 m meets, or null.
   * @capability Find the block and face that a player looks at
   */
  raycast(ctx: HasState, ray: Ray): VoxelHit | null;
  /** For a renderer: the triangles of a chunk, from its corner at `column` and `row` times `chunkSize`. */
  meshChunk(ctx: HasState, column: number, row: number): GroundMesh;
  /** For a renderer: a number that changes when a chunk's mesh does. */
  revisionOf(ctx: HasState, column: number, row: number): number;
}

const MAX_FILL = 65_536;
const FURTHEST = 1_000_000_000;

/**
 * A world of blocks from a seed, which the rules can dig and build in. Only the edits are saved and sent.
 * @capability Make a world of blocks to mine and build in
 */
export function voxel(config: VoxelWorldConfig = {}): VoxelWorldFeature {
  const rules = resolveVoxelRules(config);
  const grids = new WeakMap<WorldState, VoxelGrid>();
  const featureOf = ({ groundHeightAt, solidsNear }: VoxelGrid) =>
    ({ kind: "voxel", bounds: rules.bounds, groundHeightAt, solidsNear }) as const;

  function gridOf(ctx: HasState): VoxelGrid {
    const grid = grids.get(ctx?.[STATE]);
    if (grid) return grid;
    throw new TypeError("A voxel world's methods first take the ctx of a game that has it as its world.");
  }

  function fill(ctx: HasState, from: Vec3, to: Vec3, block: string | null): { reason: "out-of-world" } | null {
    gridOf(ctx);
    const [a, b] = [checkPlace(from), checkPlace(to)];
    const [min, max] = [Math.min, Math.max].map((end): Vec3 => [end(a[0], b[0]), end(a[1], b[1]), end(a[2], b[2])]);
    const code = rules.codeOf("A block", block);
    if ([min, max].some(([x, y, z]) => y < 0 || y >= rules.height || !rules.hasColumn(x, z)))
      return { reason: "out-of-world" };
    const count = max.reduce((product, end, axis) => product * (end - min[axis] + 1), 1);
    checkWhole("The number of blocks to fill", count, 1, MAX_FILL);
    const state = ctx[STATE];
    state.journal.transact(() => writeEdits(state.table<EditRow>(EDITS), rules, min, max, code));
    return null;
  }

  return {
    ...featureOf(new VoxelGrid(rules)),
    chunkSize: CHUNK,
    open(state) {
      const grid = new VoxelGrid(rules, state.table<EditRow>(EDITS));
      grids.set(state, grid);
      return { ...featureOf(grid), watchers: grid.watchers };
    },
    get: (ctx, at) => rules.names[gridOf(ctx).codeAt(...checkPlace(at))],
    set: (ctx, at, block) => fill(ctx, at, at, block),
    fill,
    raycast: (ctx, ray) => pickBlock(gridOf(ctx), ray),
    meshChunk: (ctx, column, row) => meshVoxels(gridOf(ctx), column, row),
    revisionOf: (ctx, column, row) => gridOf(ctx).revisionOf(column, row),
  };
}

function checkPlace(at: Vec3): Vec3 {
  checkList("A block's place", at, 3);
  const [x, y, z] = [0, 1, 2].map((axis) => checkWhole(`A block's ${"xyz"[axis]}`, at[axis], -FURTHEST, FURTHEST));
  return [x, y, z];
}
