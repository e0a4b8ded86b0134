import type { NavMeshData } from "@jgengine/core/nav/navMesh";
import type { PolyMesh, PolyMeshDetail } from "navcat";
import { rounded } from "./triangleSoup.js";
import { LIFT } from "./voxelize.js";

/** Writes Recast's polygons as core's data. A level polygon needs no surface. */
export function toNavMeshData(outlines: PolyMesh, detail: PolyMeshDetail): NavMeshData {
  const { nPolys, polys, maxVerticesPerPoly, cellHeight } = outlines;
  const vertices: number[] = [];
  const polygons: number[][] = [];
  const surfaces: number[][] = [];
  const known = new Map<string, number>();

  function indexOf(point: readonly number[]): number {
    const index = known.get(point.join()) ?? vertices.push(...point) / 3 - 1;
    known.set(point.join(), index);
    return index;
  }

  for (let polygon = 0; polygon < nPolys; polygon++) {
    const [firstPoint, pointCount, firstTriangle, triangleCount] = detail.meshes.slice(4 * polygon, 4 * polygon + 4);
    // A surface's first points are its polygon's corners. Recast lifts them all by one cell.
    const points = Array.from({ length: pointCount }, (_, at) => {
      const [x, y, z] = detail.vertices.slice(3 * (firstPoint + at), 3 * (firstPoint + at) + 3);
      return [x, y - (1 + LIFT) * cellHeight, z].map(rounded);
    });
    const slots = polys.slice(polygon * maxVerticesPerPoly, (polygon + 1) * maxVerticesPerPoly);
    const corners = points.slice(0, slots.filter((slot) => slot >= 0).length);
    if (Math.abs(areaOf(corners)) < (outlines.cellSize * outlines.cellSize) / 4) continue;
    polygons.push(corners.map(indexOf));
    const isLevel = points.every((point) => point[1] === points[0][1]);
    const triangles = isLevel ? [] : detail.triangles.slice(4 * firstTriangle, 4 * (firstTriangle + triangleCount));
    surfaces.push(triangles.filter((_, at) => at % 4 < 3).map((at) => indexOf(points[at])));
  }
  return { version: 1, vertices, polygons, surfaces };
}

function areaOf(corners: readonly number[][]): number {
  return corners.reduce((sum, [x, , z], at) => {
    const next = corners[(at + 1) % corners.length];
    return sum + ((x - next[0]) * (z + next[2] - 2 * corners[0][2])) / 2;
  }, 0);
}
