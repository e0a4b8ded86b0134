// What the built-in props are put together with.

import { checkNumber } from "../../base/checkOptions.js";
import { hexColor } from "../../math/hexColor.js";
import { clamp, lerp } from "../../math/scalar.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { GeneratedPart } from "./generatedParts.js";

type Rng = () => number;

export function part(
  shape: GeneratedPart["shape"],
  size: Vec3,
  position: Vec3,
  color: string,
  rotation?: Vec3,
): GeneratedPart {
  return { shape, size, position, color, ...(rotation && { rotation }) };
}

export function glowing(plain: GeneratedPart): GeneratedPart {
  return { ...plain, glow: true };
}

export function between(rng: Rng, least: number, most: number): number {
  return lerp(least, most, rng());
}

/** A checked length among a generator's params. */
export function metres(name: string, value: unknown): number {
  return checkNumber(name, value, 0.2, 100);
}

/** A colour times `factor`, as `#rrggbb`. */
export function shaded(color: unknown, factor: number): string {
  const value = hexColor("color", color);
  const levels = [16, 8, 0].map((shift) => clamp(Math.round(((value >> shift) & 255) * factor), 0, 255));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/** A colour, a little lighter or darker. */
export function varied(rng: Rng, color: unknown): string {
  return shaded(color, between(rng, 0.88, 1.12));
}

/** Makes a part in each of `count` directions, from a yaw of `start`. `make` gets the direction's X, Z and yaw. */
export function around(
  count: number,
  start: number,
  make: (x: number, z: number, yaw: number) => GeneratedPart,
): GeneratedPart[] {
  return Array.from({ length: count }, (_, index) => {
    const yaw = start + (2 * Math.PI * index) / count;
    return make(sin(yaw), cos(yaw), yaw);
  });
}
