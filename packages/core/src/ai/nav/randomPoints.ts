import { addScaled, distanceBetween, subtract, type Vec3 } from "../../math/vec3.js";
import type { NavGraph } from "./navGraph.js";
import type { Spot } from "./polygonGrid.js";
import { fanOf, type Polygons, turn } from "./polygons.js";

const MAX_TRIES = 64;

/** Makes a function that draws points evenly from the whole of a mesh. */
export function createAreaSampler(polygons: Polygons): (rng: () => number) => Vec3 {
  const triangles: { polygon: number; corners: Vec3[]; areaSoFar: number }[] = [];
  let total = 0;
  for (let polygon = 0; polygon < polygons.count; polygon++) {
    for (const corners of fanOf(polygons.corners(polygon))) {
      total += Math.abs(turn(corners[0], corners[1], corners[2]));
      triangles.push({ polygon, corners, areaSoFar: total });
    }
  }
  return (rng) => {
    const area = rng() * total;
    let [low, high] = [0, triangles.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (triangles[middle].areaSoFar > area) high = middle;
      else low = middle + 1;
    }
    const [a, b, c] = triangles[low].corners;
    const [out, across] = [Math.sqrt(rng()), rng()];
    const [x, , z] = addScaled(addScaled(a, subtract(b, a), out), subtract(c, b), out * across);
    return polygons.nearest(triangles[low].polygon, x, z);
  };
}

/** Draws a point within `radius` of a spot, to which a path leads from it. Null if a bounded number of tries finds none. */
export function randomPointNear(graph: NavGraph, rng: () => number, centre: Spot, radius: number): Vec3 | null {
  const { polygons, grid } = graph;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const x = centre.point[0] + (2 * rng() - 1) * radius;
    const z = centre.point[2] + (2 * rng() - 1) * radius;
    const storeys = grid
      .at(x, z)
      .filter((polygon) => polygons.contains(polygon, x, z) && graph.connects(centre.polygon, polygon))
      .map((polygon) => polygons.nearest(polygon, x, z))
      .filter((point) => distanceBetween(point, centre.point) <= radius);
    if (storeys.length > 0) return storeys[Math.floor(rng() * storeys.length)];
  }
  return null;
}
