import { clamp } from "../../math/scalar.js";
import type { Table } from "../../state/table.js";
import type { SolidsWatcher, WorldSolid } from "../worldFeature.js";
import { mergeCells } from "./mergeCells.js";
import { CUBE, cubeKeyOf, type EditRow, placeOf } from "./voxelEdits.js";
import type { VoxelRules } from "./voxelRules.js";

/** A chunk's side in blocks. It is as high as the world. */
export const CHUNK = 16;
const MAX_KEPT = 1024;
const MAX_SEARCHED = 4096;

interface Chunk {
  /** Codes along X, then Z, then Y. */
  readonly cells: Uint8Array;
  solids?: readonly WorldSolid[];
}

const keyOf = (column: number, row: number): number => column * 0x400_0000 + row;

/** Where a block is in its chunk's cells. */
export const cellOf = (x: number, y: number, z: number): number => (y << 8) | ((z & 15) << 4) | (x & 15);

/** The blocks of one running world. It is only a cache of what its rules generate and its table holds. */
export class VoxelGrid {
  readonly watchers = new Set<SolidsWatcher>();
  private readonly chunks = new Map<number, Chunk>();
  private readonly revisions = new Map<number, number>();
  private readonly seen = new Map<string, EditRow>();

  constructor(
    readonly rules: VoxelRules,
    private readonly edits?: Table<EditRow>,
  ) {
    if (edits) edits.onAssign = (key, row) => this.follow(key, row);
  }

  /** Rises when a block in a chunk, or next to it, changes. */
  revisionOf(column: number, row: number): number {
    return this.revisions.get(keyOf(column, row)) ?? 0;
  }

  cellsOf(column: number, row: number): Uint8Array {
    return this.chunkAt(column, row).cells;
  }

  codeAt(x: number, y: number, z: number): number {
    return y >= 0 && y < this.rules.height ? this.cellsOf(x >> 4, z >> 4)[cellOf(x, y, z)] : 0;
  }

  readonly groundHeightAt = (atX: number, atZ: number, atY = Infinity): number => {
    if (atY < 0) return 0;
    const { height, bounds: { w, d } = { w: Infinity, d: Infinity } } = this.rules;
    const [x, z] = [clamp(Math.floor(atX), -w / 2, w / 2 - 1), clamp(Math.floor(atZ), -d / 2, d / 2 - 1)];
    const cells = this.cellsOf(x >> 4, z >> 4);
    let y = Math.min(Math.floor(atY), height);
    while (y < height && cells[cellOf(x, y, z)] !== 0) y++;
    while (y > 0 && cells[cellOf(x, y - 1, z)] === 0) y--;
    return y;
  };

  /** A box counts as reaching as far as its two half sides together, as it does for those who load and unload it. */
  readonly solidsNear = (minX: number, minZ: number, maxX: number, maxZ: number): WorldSolid[] => {
    const { w = Infinity, d = Infinity } = this.rules.bounds ?? {};
    const chunkOf = (at: number, side: number): number => Math.floor(clamp(at, -side / 2, side / 2 - 1) / CHUNK);
    const [firstColumn, lastColumn] = [chunkOf(minX - CHUNK / 2 - 1, w), chunkOf(maxX + CHUNK / 2, w)];
    const [firstRow, lastRow] = [chunkOf(minZ - CHUNK / 2 - 1, d), chunkOf(maxZ + CHUNK / 2, d)];
    if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > MAX_SEARCHED)
      throw new RangeError(`A voxel world lists the solids of at most ${MAX_SEARCHED} chunks. Ask for a smaller area.`);
    const found: WorldSolid[] = [];
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (const solid of this.solidsOf(column, row)) {
          const { position: at, size } = solid;
          const span = (size[0] + size[2]) / 2;
          if (at[0] + span >= minX && at[0] - span <= maxX && at[2] + span >= minZ && at[2] - span <= maxZ)
            found.push(solid);
        }
      }
    }
    return found;
  };

  private solidsOf(column: number, row: number): readonly WorldSolid[] {
    const chunk = this.chunkAt(column, row);
    chunk.solids ??= mergeCells(chunk.cells.map(Math.sign), CHUNK, CHUNK).map(({ min, size }) => {
      const [x, y, z] = [column * CHUNK + min[0], min[1], row * CHUNK + min[2]];
      const position = [x + size[0] / 2, y, z + size[2] / 2] as const;
      return { id: `voxel:${x},${y},${z}:${size}`, kind: "voxel", position, rotationY: 0, size };
    });
    return chunk.solids;
  }

  private chunkAt(column: number, row: number): Chunk {
    const key = keyOf(column, row);
    const known = this.chunks.get(key);
    if (known) return known;
    const chunk = { cells: this.generate(column * CHUNK, row * CHUNK) };
    this.chunks.set(key, chunk);
    if (this.chunks.size > MAX_KEPT) this.chunks.delete(this.chunks.keys().next().value as number);
    return chunk;
  }

  private generate(minX: number, minZ: number): Uint8Array {
    const { height, hasColumn, columnAt, names } = this.rules;
    const cells = new Uint8Array(CHUNK * CHUNK * height);
    for (let z = minZ; z < minZ + CHUNK; z++) {
      for (let x = minX; x < minX + CHUNK; x++) {
        if (!hasColumn(x, z)) continue;
        const generated = columnAt(x, z);
        for (let y = 0; y < height; y++) cells[cellOf(x, y, z)] = generated(y);
      }
    }
    for (let cube = 0; (cube >> 2) * CUBE < height; cube++) {
      const key = cubeKeyOf(minX + CUBE * (cube & 1), CUBE * (cube >> 2), minZ + CUBE * ((cube >> 1) & 1));
      for (const [slot, name] of Object.entries(this.edits?.get(key) ?? {})) {
        const [x, y, z] = placeOf(key, slot);
        const code = names.indexOf(name);
        if (code >= 0 && y < height && hasColumn(x, z)) cells[cellOf(x, y, z)] = code;
      }
    }
    return cells;
  }

  /** Hears of each write, undo and load. */
  private follow(key: string, row: EditRow | undefined): void {
    const before = this.seen.get(key);
    if (row) this.seen.set(key, row);
    else this.seen.delete(key);
    const changed = Object.keys({ ...before, ...row }).filter((slot) => before?.[slot] !== row?.[slot]);
    if (changed.length === 0) return;
    const touched = new Set<number>();
    for (const [x, , z] of changed.map((slot) => placeOf(key, slot))) {
      for (const dx of [-1, 1]) for (const dz of [-1, 1]) touched.add(keyOf((x + dx) >> 4, (z + dz) >> 4));
    }
    for (const chunk of touched) this.revisions.set(chunk, (this.revisions.get(chunk) ?? 0) + 1);
    const [minX, , minZ] = placeOf(key, "0").map((at) => at & -CHUNK);
    this.chunks.delete(keyOf(minX >> 4, minZ >> 4));
    for (const watcher of this.watchers) watcher(minX, minZ, minX + CHUNK, minZ + CHUNK);
  }
}
