// Geometry of the ground plan, where a point is [x, z].

import { checkNumber } from "../../base/checkOptions.js";
import { clamp } from "../../math/scalar.js";
import { atan2, cos, sin } from "../../math/trig.js";
import { MAX_COORDINATE } from "../../state/checkPosition.js";

/** A place on the ground plan, in metres. */
export type PlanPoint = readonly [x: number, z: number];

/** A rectangle on the ground, turned about its middle. `w` runs along its front, which at a yaw of 0 faces +Z. */
export interface PlanRect {
  readonly center: PlanPoint;
  readonly rotationY: number;
  readonly footprint: { readonly w: number; readonly d: number };
}

export function checkPlanPoint(name: string, point: PlanPoint): PlanPoint {
  if (!Array.isArray(point) || point.length !== 2)
    throw new TypeError(`${name} must be [x, z], not ${JSON.stringify(point)}.`);
  const [x, z] = point.map((value) => checkNumber(`Each part of ${name}`, value, -MAX_COORDINATE, MAX_COORDINATE));
  return [x, z];
}

export function gapBetween(a: PlanPoint, b: PlanPoint): number {
  const [x, z] = [b[0] - a[0], b[1] - a[1]];
  return Math.sqrt(x * x + z * z);
}

/** The yaw that faces from one point to another. */
export function yawBetween(from: PlanPoint, to: PlanPoint): number {
  return atan2(to[0] - from[0], to[1] - from[1]);
}

export function between(from: PlanPoint, to: PlanPoint, share: number): PlanPoint {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** Gives points by their offsets from an origin that is turned by a yaw: `x` is to its left, and `z` ahead. */
export function frameAt(origin: PlanPoint, yaw: number): (x: number, z: number) => PlanPoint {
  const [s, c] = [sin(yaw), cos(yaw)];
  return (x, z) => [origin[0] + x * c + z * s, origin[1] - x * s + z * c];
}

export function cornersOf({ center, rotationY, footprint: { w, d } }: PlanRect): PlanPoint[] {
  const at = frameAt(center, rotationY);
  return [at(-w / 2, -d / 2), at(w / 2, -d / 2), at(w / 2, d / 2), at(-w / 2, d / 2)];
}

/** The metres from a point to a rectangle, which is 0 inside it. */
export function gapToRect({ center, rotationY, footprint }: PlanRect, point: PlanPoint): number {
  const [x, z] = frameAt([0, 0], -rotationY)(point[0] - center[0], point[1] - center[1]);
  return gapBetween([0, 0], [Math.max(0, Math.abs(x) - footprint.w / 2), Math.max(0, Math.abs(z) - footprint.d / 2)]);
}

export function gapToSegment(point: PlanPoint, from: PlanPoint, to: PlanPoint): number {
  const [x, z] = [to[0] - from[0], to[1] - from[1]];
  const share = ((point[0] - from[0]) * x + (point[1] - from[1]) * z) / (x * x + z * z || 1);
  return gapBetween(point, between(from, to, clamp(share, 0, 1)));
}

/** Whether two convex outlines, or segments, overlap by more than a hair. They do unless an edge of one parts them. */
export function outlinesOverlap(a: readonly PlanPoint[], b: readonly PlanPoint[]): boolean {
  const parts = (from: PlanPoint, to: PlanPoint): boolean => {
    const across = (point: PlanPoint): number =>
      (point[0] - from[0]) * (to[1] - from[1]) - (point[1] - from[1]) * (to[0] - from[0]);
    const [ours, theirs, hair] = [a.map(across), b.map(across), 1e-6 * gapBetween(from, to)];
    return Math.max(...ours) <= Math.min(...theirs) + hair || Math.max(...theirs) <= Math.min(...ours) + hair;
  };
  return ![a, b].some((outline) => outline.some((point, at) => parts(point, outline[(at + 1) % outline.length])));
}

/** The area inside an outline. It is positive if yaw rises as one walks round it. */
export function signedArea(outline: readonly PlanPoint[]): number {
  const twice = outline.map(
    ([x, z], at) => z * outline[(at + 1) % outline.length][0] - x * outline[(at + 1) % outline.length][1],
  );
  return twice.reduce((sum, part) => sum + part, 0) / 2;
}
