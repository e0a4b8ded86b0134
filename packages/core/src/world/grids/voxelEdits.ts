// Edits are stored by cubes of 8 blocks, so that one more edit sends and saves a small row. They hold names and not
// codes, so that a game may add kinds of block. One whose kind or place the game no longer has is kept and not shown.

import type { Vec3 } from "../../math/vec3.js";
import type { Table } from "../../state/table.js";
import type { VoxelRules } from "./voxelRules.js";

/** The blocks of one cube that differ from what is generated, by `slotOf`. Null is a block that was dug out. */
export type EditRow = Readonly<Record<string, string | null>>;

export const EDITS = { name: "voxel:edits", visibility: "all" } as const;
export const CUBE = 8;

export const cubeKeyOf = (x: number, y: number, z: number): string => `${x >> 3},${y >> 3},${z >> 3}`;
const slotOf = (x: number, y: number, z: number): number => ((y & 7) << 6) | ((z & 7) << 3) | (x & 7);

/** The block that a row's key and a slot of it stand for. */
export function placeOf(key: string, slot: string): Vec3 {
  const [x, y, z] = key.split(",").map((part) => CUBE * Number(part));
  const at = Number(slot);
  return [x + (at & 7), y + (at >> 6), z + ((at >> 3) & 7)];
}

/** Makes every block from `min` to `max` one kind. A block that is as it was generated is not stored. */
export function writeEdits(table: Table<EditRow>, rules: VoxelRules, min: Vec3, max: Vec3, code: number): void {
  const rows = new Map<string, Record<string, string | null>>();
  for (let z = min[2]; z <= max[2]; z++) {
    for (let x = min[0]; x <= max[0]; x++) {
      const generated = rules.columnAt(x, z);
      for (let y = min[1]; y <= max[1]; y++) {
        const [key, slot] = [cubeKeyOf(x, y, z), slotOf(x, y, z)];
        const edit = generated(y) === code ? undefined : rules.names[code];
        if (table.get(key)?.[slot] === edit) continue;
        const row = rows.get(key) ?? { ...table.get(key) };
        rows.set(key, row);
        if (edit === undefined) delete row[slot];
        else row[slot] = edit;
      }
    }
  }
  for (const [key, row] of rows) table.put(key, Object.keys(row).length > 0 ? Object.freeze(row) : undefined);
}
