import type { PlanPoint } from "./planGeometry.js";

const CELL = 32;

/** Finds things by where they lie on the ground plan. */
export class PlanGrid<T> {
  private readonly cells = new Map<string, T[]>();

  /** Files a thing under the box around some points, grown by a margin. */
  add(item: T, points: readonly PlanPoint[], margin = 0): void {
    for (const key of keysOver(points, margin)) {
      const items = this.cells.get(key);
      if (items) items.push(item);
      else this.cells.set(key, [item]);
    }
  }

  /** The things whose boxes may meet the box around some points, each once. */
  near(points: readonly PlanPoint[]): T[] {
    return [...new Set(keysOver(points, 0).flatMap((key) => this.cells.get(key) ?? []))];
  }
}

function keysOver(points: readonly PlanPoint[], margin: number): string[] {
  const [[fromX, toX], [fromZ, toZ]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - margin, Math.max(...values) + margin].map((edge) => Math.floor(edge / CELL));
  });
  const keys: string[] = [];
  for (let x = fromX; x <= toX; x++) for (let z = fromZ; z <= toZ; z++) keys.push(`${x},${z}`);
  return keys;
}
