import { createSculptedGround, type SceneTerrain, type TerrainStroke } from "@jgengine/core/scene";

/** A rectangle of ground. */
export type Area = readonly [minX: number, minZ: number, maxX: number, maxZ: number];

export const EVERYWHERE: Area = [-Infinity, -Infinity, Infinity, Infinity];

type HeightAt = (x: number, z: number, y?: number) => number;

/** The ground of the last world that was built, with the dabs that have been made since. */
export class LiveGround {
  private below: HeightAt = () => 0;
  private sculpted: ReturnType<typeof createSculptedGround> | undefined;
  /** Those that `heightAt` has. */
  private strokes: readonly TerrainStroke[] = [];

  readonly heightAt: HeightAt = (x, z, y) => (this.sculpted ? this.sculpted.heightAt(x, z) : this.below(x, z, y));

  /** Starts again from ground that has all of a terrain's strokes. Gives where strokes made it another. */
  restOn(below: HeightAt, terrain: SceneTerrain | undefined): Area | null {
    const [before, after] = [this.strokes, terrain?.strokes ?? []];
    let same = 0;
    while (same < before.length && isSame(before[same], after[same])) same++;
    Object.assign(this, { below, sculpted: undefined, strokes: after });
    return areaOf([...before.slice(same), ...after.slice(same)], terrain);
  }

  /** Adds the dabs that a terrain has gained, and gives where. It leaves any other change for `restOn`. */
  follow(terrain: SceneTerrain | undefined): Area | null {
    const [before, after] = [this.strokes, terrain?.strokes ?? []];
    const last = before.length - 1;
    if (!before.every((stroke, at) => (at < last ? isSame(stroke, after[at]) : isStartOf(stroke, after[at]))))
      return null;
    const added = after.slice(Math.max(0, last)).flatMap((stroke, at) => {
      const from = at === 0 && last >= 0 ? before[last].points.length : 0;
      if (from === stroke.points.length) return [];
      this.sculpted ??= createSculptedGround(this.below, { cellSize: terrain?.cellSize });
      this.sculpted.apply(stroke, from);
      return { ...stroke, points: stroke.points.slice(from) };
    });
    this.strokes = after;
    return areaOf(added, terrain);
  }
}

function isSame(stroke: TerrainStroke, other: TerrainStroke | undefined): boolean {
  return stroke === other || JSON.stringify(stroke) === JSON.stringify(other);
}

function isStartOf(stroke: TerrainStroke, other: TerrainStroke | undefined): boolean {
  return isSame(stroke, other && { ...other, points: other.points.slice(0, stroke.points.length) });
}

function areaOf(strokes: readonly TerrainStroke[], { cellSize = 1 }: SceneTerrain = {}): Area | null {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points, radius } of strokes) {
    const reach = radius + cellSize;
    for (const [x, z] of points) {
      [minX, maxX] = [Math.min(minX, x - reach), Math.max(maxX, x + reach)];
      [minZ, maxZ] = [Math.min(minZ, z - reach), Math.max(maxZ, z + reach)];
    }
  }
  return minX < maxX ? [minX, minZ, maxX, maxZ] : null;
}
