import { clamp, cos, heightfield, lerp, sin, type WorldFeature } from "@jgengine/core";

/** The valley is a square of this side, in metres. */
export const VALLEY_SIZE = 170;
/** The radius of the level green in the middle, where nothing wild grows. */
export const GREEN_RADIUS = 21;
/** The water's surface is at height zero, so ground below this is wet. */
export const SHORE_HEIGHT = 0.3;

/** From 0 at `from` to 1 at `to`, with no kink at either. */
export function ease(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z);

/** Smooth patches from -1 to 1, about `size` metres across. */
export function patches(x: number, z: number, size: number): number {
  const [u, v] = [(3 * x) / size, (3 * z) / size];
  return (sin(u + 1.7 * cos(0.8 * v + 1)) + cos(v - 1.3 * sin(0.7 * u + 2))) / 2;
}

/** Metres from the edge of the river or the lake. It is negative in them. */
function distanceToWater(x: number, z: number): number {
  const river = Math.abs(z - 35 - 6 * sin(x / 13)) - 3.5 + 12 * ease(60, 95, Math.abs(x));
  return Math.min(river, lengthOf(x + 27, z - 33) - 14 + 2 * patches(x, z, 12));
}

export function heightAt(x: number, z: number): number {
  const fromMiddle = lengthOf(x, z);
  const hills = 2.6 + 1.9 * patches(x, z, 34) + ease(48, 115, fromMiddle) * (14 + 8 * patches(z, x, 52));
  const land = lerp(1.2, hills, ease(GREEN_RADIUS - 3, GREEN_RADIUS + 20, fromMiddle));
  // The bed is shallow enough to wade.
  return lerp(-0.8, land, ease(-3.5, 2 + 2 * land, distanceToWater(x, z)));
}

export const terrain: WorldFeature = heightfield({ bounds: { w: VALLEY_SIZE, d: VALLEY_SIZE }, heightAt });
