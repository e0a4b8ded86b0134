import { atan2 } from "./trig.js";

/** A point or a direction in metres, with Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** The straight-line distance between two points. */
export function distanceBetween(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The metres between two points, leaving out height. */
export function groundDistance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + z * z);
}

/** The yaw that faces from one point to another. */
export function yawToward(from: Vec3, to: Vec3): number {
  return atan2(to[0] - from[0], to[2] - from[2]);
}

/** The origin, or no movement. */
export const ZERO: Vec3 = Object.freeze([0, 0, 0] as const);
/** One metre straight up. */
export const UP: Vec3 = [0, 1, 0];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, by: number): Vec3 {
  return [a[0] * by, a[1] * by, a[2] * by];
}

/** `a + b * by`. */
export function addScaled(a: Vec3, b: Vec3, by: number): Vec3 {
  return [a[0] + b[0] * by, a[1] + b[1] * by, a[2] + b[2] * by];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function lengthOf(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

/** The direction of a vector, one metre long. A vector of no length stays so. */
export function normalize(a: Vec3): Vec3 {
  const length = lengthOf(a);
  return length > 0 ? scale(a, 1 / length) : ZERO;
}

/** The point at fraction `t` of the way from one point to another. */
export function lerpPoint(from: Vec3, to: Vec3, t: number): Vec3 {
  return addScaled(from, subtract(to, from), t);
}
