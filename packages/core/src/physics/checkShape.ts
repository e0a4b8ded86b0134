import { checkChoice, checkOptions, checkWhole } from "../base/checkOptions.js";
import { describeValue } from "../codec/plainValue.js";
import { cross, dot, lengthOf, normalize, subtract, type Vec3 } from "../math/vec3.js";
import type { BodyShape } from "./backendTypes.js";
import { checkAmount, checkNumbers, checkSize, checkVector, MIN_QUANTITY } from "./checkVectors.js";

const KEYS: Readonly<Record<BodyShape["kind"], readonly string[]>> = {
  box: ["kind", "halfExtents"],
  sphere: ["kind", "radius"],
  capsule: ["kind", "radius", "halfHeight"],
  convex: ["kind", "points"],
  trimesh: ["kind", "vertices", "indices"],
  heightfield: ["kind", "rows", "columns", "heights", "width", "depth"],
};
const MAX_GRID_SIDE = 16_384;

/** Every kind of shape. */
const SHAPE_KINDS = Object.keys(KEYS) as readonly BodyShape["kind"][];
/** The kinds of shape that have an inside. */
export const SOLID_KINDS: readonly BodyShape["kind"][] = ["box", "sphere", "capsule", "convex"];

const checked = new WeakSet<BodyShape>();

/** Gives a frozen copy of a sound shape, and throws with the path of the fault otherwise. Such a copy passes at once. */
export function checkShape(name: string, shape: BodyShape, kinds = SHAPE_KINDS): BodyShape {
  if (typeof shape !== "object" || shape === null) {
    throw new TypeError(`${name} must be a shape, such as { kind: "sphere", radius: 1 }, not ${describeValue(shape)}.`);
  }
  checkChoice(`${name}.kind`, shape.kind, kinds);
  if (checked.has(shape)) return shape;
  checkOptions(name, shape, KEYS[shape.kind]);
  const copy = Object.freeze(copyShape(name, shape));
  checked.add(copy);
  return copy;
}

function copyShape(name: string, shape: BodyShape): BodyShape {
  switch (shape.kind) {
    case "box": {
      const halfExtents = checkVector(`${name}.halfExtents`, shape.halfExtents);
      for (let i = 0; i < 3; i++) checkSize(`${name}.halfExtents[${i}]`, halfExtents[i]);
      return { kind: "box", halfExtents: Object.freeze(halfExtents) };
    }
    case "sphere":
      return { kind: "sphere", radius: checkSize(`${name}.radius`, shape.radius) };
    case "capsule": {
      const radius = checkSize(`${name}.radius`, shape.radius);
      return { kind: "capsule", radius, halfHeight: checkAmount(`${name}.halfHeight`, shape.halfHeight) };
    }
    case "convex": {
      const points = checkTriples(`${name}.points`, shape.points, 4);
      if (isFlat(points)) throw new RangeError(`${name}.points lie in one plane, so their hull has no inside.`);
      return { kind: "convex", points };
    }
    case "trimesh": {
      const vertices = checkTriples(`${name}.vertices`, shape.vertices, 3);
      const indices = checkTriples(`${name}.indices`, shape.indices, 1);
      const last = vertices.length / 3 - 1;
      const bad = indices.findIndex((index) => !Number.isInteger(index) || index < 0 || index > last);
      if (bad >= 0) checkWhole(`${name}.indices[${bad}]`, indices[bad], 0, last);
      return { kind: "trimesh", vertices, indices };
    }
    case "heightfield": {
      const rows = checkWhole(`${name}.rows`, shape.rows, 2, MAX_GRID_SIDE);
      const columns = checkWhole(`${name}.columns`, shape.columns, 2, MAX_GRID_SIDE);
      const heights = Object.freeze(checkNumbers(`${name}.heights`, shape.heights, rows * columns));
      const width = checkSize(`${name}.width`, shape.width);
      return { kind: "heightfield", rows, columns, heights, width, depth: checkSize(`${name}.depth`, shape.depth) };
    }
  }
}

function checkTriples(name: string, value: unknown, least: number): readonly number[] {
  const numbers = checkNumbers(name, value);
  if (numbers.length % 3 === 0 && numbers.length >= least * 3) return Object.freeze(numbers);
  throw new RangeError(`${name} must hold numbers in threes, at least ${least * 3} in all, not ${numbers.length}.`);
}

/** Looks for the point furthest from the first, then from their line, then from their plane. */
function isFlat(points: readonly number[]): boolean {
  const origin: Vec3 = [points[0], points[1], points[2]];
  const offsets: Vec3[] = [];
  for (let i = 3; i < points.length; i += 3) offsets.push(subtract([points[i], points[i + 1], points[i + 2]], origin));
  const furthest = (measure: (offset: Vec3) => number): Vec3 =>
    offsets.reduce((best, offset) => (measure(offset) > measure(best) ? offset : best));
  const line = furthest(lengthOf);
  const aside = furthest((offset) => lengthOf(cross(line, offset)));
  const normal = normalize(cross(line, aside));
  const height = (offset: Vec3): number => Math.abs(dot(normal, offset));
  return height(furthest(height)) < MIN_QUANTITY * Math.max(1, lengthOf(line));
}
