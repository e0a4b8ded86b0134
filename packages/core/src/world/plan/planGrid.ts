import type { PlanPoint } from "./planGeometry.js";

const CELL = 32;
const NOTHING: readonly never[] = [];

/** Finds things by where they lie on the ground plan. */
export class PlanGrid<T> {
  private readonly cells = new Map<number, T[]>();
  /** The least and greatest column and row in use, so that a search of any size looks no further. */
  private readonly used = [Infinity, Infinity, -Infinity, -Infinity];

  /** Files a thing under the box around some points, grown by a margin. */
  add(item: T, points: readonly PlanPoint[], margin = 0): void {
    const range = rangeOver(points, margin);
    for (const [at, edge] of range.entries()) this.used[at] = (at < 2 ? Math.min : Math.max)(this.used[at], edge);
    for (const key of keysIn(range)) {
      const items = this.cells.get(key);
      if (items) items.push(item);
      else this.cells.set(key, [item]);
    }
  }

  /** The things whose boxes may hold a place, in the order that they were added. */
  at(x: number, z: number): readonly T[] {
    return this.cells.get(keyOf(Math.floor(x / CELL), Math.floor(z / CELL))) ?? NOTHING;
  }

  /** The things whose boxes may meet the box around some points, each once. */
  near(points: readonly PlanPoint[]): T[] {
    const range = rangeOver(points, 0).map((edge, at) => (at < 2 ? Math.max : Math.min)(this.used[at], edge));
    return [...new Set(keysIn(range).flatMap((key) => this.cells.get(key) ?? []))];
  }
}

/** Columns and rows within ten million metres fit. */
function keyOf(column: number, row: number): number {
  return column * 0x10_0000 + row;
}

function rangeOver(points: readonly PlanPoint[], margin: number): number[] {
  const [xs, zs] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const edges = [
    Math.min(...xs) - margin,
    Math.min(...zs) - margin,
    Math.max(...xs) + margin,
    Math.max(...zs) + margin,
  ];
  return edges.map((edge) => Math.floor(edge / CELL));
}

function keysIn([fromColumn, fromRow, toColumn, toRow]: readonly number[]): number[] {
  const keys: number[] = [];
  for (let column = fromColumn; column <= toColumn; column++) {
    for (let row = fromRow; row <= toRow; row++) keys.push(keyOf(column, row));
  }
  return keys;
}
