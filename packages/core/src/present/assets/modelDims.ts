import type { Vec3 } from "../../math/vec3.js";
import type { ModelBounds } from "../../movement/colliders/fitColliders.js";
import type { GameContextObjectEntry } from "../../state/content.js";

/** A width along X and a depth along Z. */
export interface Footprint {
  readonly w: number;
  readonly d: number;
}

/** The room that a model takes, in metres from the place that it is drawn at. */
export interface ModelDims {
  readonly footprint: Footprint;
  /** The middle of the footprint. */
  readonly center: { readonly x: number; readonly z: number };
  readonly minY: number;
  readonly maxY: number;
}

const THINNEST = 0.01;

const round = (metres: number): number => Math.round(metres * 1e4) / 1e4 + 0;

/** The dims of a box, to a tenth of a millimetre, so that they read well in a generated file. */
export function dimsOfBounds({ min, max }: ModelBounds): ModelDims {
  return {
    footprint: { w: round(max[0] - min[0]), d: round(max[2] - min[2]) },
    center: { x: round((min[0] + max[0]) / 2), z: round((min[2] + max[2]) / 2) },
    minY: round(min[1]),
    maxY: round(max[1]),
  };
}

/** The box of some dims. */
export function boundsOfDims({ footprint: { w, d }, center: { x, z }, minY, maxY }: ModelDims): ModelBounds {
  return { min: [round(x - w / 2), minY, round(z - d / 2)], max: [round(x + w / 2), maxY, round(z + d / 2)] };
}

/**
 * An entry for `content.objectById` whose body is the box of some dims. What is flat is given a centimetre.
 * @capability Collide with a model's measured box
 */
export function objectEntryFromDims({ footprint, center, minY, maxY }: ModelDims): GameContextObjectEntry {
  const half = (side: number): number => Math.max(side, THINNEST) / 2;
  const halfExtents: Vec3 = [half(footprint.w), half(maxY - minY), half(footprint.d)];
  const offset: Vec3 = [center.x, (minY + maxY) / 2, center.z];
  return { colliders: { body: { name: "body", shape: { kind: "box", halfExtents }, offset } } };
}
