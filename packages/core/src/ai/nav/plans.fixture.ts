import { seededRng } from "../../math/rng.js";

/** Mesh data with one square polygon for each "." of a plan. Columns are X, rows are Z. */
export function planOf(rows, { size = 1, y = 0 } = {}) {
  const squares = rows.flatMap((row, z) => [...row].flatMap((cell, x) => (cell === "." ? [[x, z]] : [])));
  return meshOf(
    squares.map(([x, z]) => [0, 1, 2, 3].map((i) => [(x + (i === 1 || i === 2)) * size, y, (z + (i >> 1)) * size])),
  );
}

/** Mesh data from lists of corners. */
export function meshOf(outlines) {
  let next = 0;
  return { version: 1, vertices: outlines.flat(2), polygons: outlines.map((corners) => corners.map(() => next++)) };
}

export const slab = (x0, z0, x1, z1, y0 = 0, y1 = y0) => [
  [x0, y0, z0],
  [x1, y1, z0],
  [x1, y1, z1],
  [x0, y0, z1],
];

/** A floor, a ramp up from its east end, a landing, and a gallery that runs back over the floor at 3 m. */
export const TWO_STOREYS = meshOf([
  slab(0, 0, 10, 2),
  slab(0, 2, 10, 4),
  slab(10, 0, 16, 2, 0, 3),
  slab(16, 0, 18, 2, 3),
  slab(16, 2, 18, 4, 3),
  slab(0, 2, 16, 4, 3),
]);

export function maze(seed, side, walls = 0.25) {
  const rng = seededRng(seed);
  return Array.from({ length: side }, () => Array.from({ length: side }, () => (rng() < walls ? "#" : ".")).join(""));
}
