import { isPlainObject } from "../../codec/plainValue.js";
import { readQuantity } from "../../gameplay/readQuantity.js";
import { chunkKeyOf } from "../../state/chunks.js";

/** How far a cell may be from the origin, either way. */
const MAX_CELL = 1e9;

/** A square of ground, by column and row. */
export interface TerritoryCell {
  readonly x: number;
  readonly z: number;
}

/** A rectangle of cells, from its lowest `x` and `z`. Each side defaults to one cell. */
export interface Footprint extends TerritoryCell {
  readonly width?: number;
  readonly depth?: number;
}

/** The footprint in what a client sent, without its other fields, or null. */
export function readFootprint(value: unknown, maxSide: number): Required<Footprint> | null {
  if (!isPlainObject(value)) return null;
  const { width: givenWidth = 1, depth: givenDepth = 1 } = value;
  const [x, z] = [value.x, value.z].map((at) => readQuantity(at, { min: -MAX_CELL, max: MAX_CELL }));
  const [width, depth] = [givenWidth, givenDepth].map((side) => readQuantity(side, { max: maxSide }));
  if (!(x.ok && z.ok && width.ok && depth.ok)) return null;
  return { x: x.quantity, z: z.quantity, width: width.quantity, depth: depth.quantity };
}

/** Row by row. */
export function cellsOf({ x, z, width, depth }: Required<Footprint>): TerritoryCell[] {
  return Array.from({ length: width * depth }, (_, i) => ({ x: x + (i % width), z: z + Math.floor(i / width) }));
}

/** What a cell is filed under in its chunk. */
export function cellKeyOf({ x, z }: TerritoryCell): string {
  return `${x},${z}`;
}

/** The key of the chunk that holds a cell, where a chunk has `side` cells each way. */
export function chunkKeyOfCell({ x, z }: TerritoryCell, side: number): string {
  return chunkKeyOf({ cx: Math.floor(x / side), cz: Math.floor(z / side) });
}

/** Cells by the key of their chunk. */
export function groupByChunk<T extends TerritoryCell>(cells: readonly T[], side: number): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const cell of cells) {
    const key = chunkKeyOfCell(cell, side);
    if (!groups.get(key)?.push(cell)) groups.set(key, [cell]);
  }
  return groups;
}
