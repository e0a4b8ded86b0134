import type { Vec3 } from "../../math/vec3.js";

/** A box of cells that hold one value. */
export interface CellBox {
  readonly value: number;
  readonly min: Vec3;
  readonly size: Vec3;
}

/** Covers the cells that are not 0 with few boxes, and clears them. They run along X, then Z, then Y. */
export function mergeCells(cells: Uint8Array | Uint32Array, width: number, depth: number): CellBox[] {
  const layer = width * depth;
  const boxes: CellBox[] = [];
  for (let at = 0; at < cells.length; at++) {
    const value = cells[at];
    if (value === 0) continue;
    const [x, y, z] = [at % width, Math.floor(at / layer), Math.floor(at / width) % depth];
    let [w, h, d] = [1, 1, 1];
    const isFull = (from: number, rows: number): boolean => {
      for (let row = 0; row < rows; row++) {
        for (let i = 0; i < w; i++) if (cells[from + row * width + i] !== value) return false;
      }
      return true;
    };
    while (x + w < width && cells[at + w] === value) w++;
    while (z + d < depth && isFull(at + d * width, 1)) d++;
    while (at + h * layer < cells.length && isFull(at + h * layer, d)) h++;
    for (let up = 0; up < h; up++) {
      for (let row = 0; row < d; row++) {
        const from = at + up * layer + row * width;
        cells.fill(0, from, from + w);
      }
    }
    boxes.push({ value, min: [x, y, z], size: [w, h, d] });
  }
  return boxes;
}
