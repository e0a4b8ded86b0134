import { cos, lerp, sin, smoothstep } from "@jgengine/core";
import { noiseField } from "@jgengine/core/world";

/** The land is a square of this side, in metres. */
export const LAND_SIZE = 16_000;
/** Beyond this Z, over the river, are highlands under snow. */
export const SNOW_EDGE = 260;
/** Beyond this Z, the other way, are fens in the rain. */
export const FEN_EDGE = -260;
export const BEACON_SPOT = { x: 0, z: 17 };
/** The valley is a square of this side in the middle. Saved buildings stand on its ground, so that must not change. */
export const VALLEY_SIZE = 170;
/** The radius of the level green in the middle, where nothing wild grows. */
export const GREEN_RADIUS = 21;
/** The water's surface is at height zero, so ground below this is wet. */
export const SHORE_HEIGHT = 0.3;
/** All water is shallow enough to wade. */
const BED_HEIGHT = -0.8;

export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z);

/** Smooth patches from -1 to 1, about `size` metres across. */
export function patches(x: number, z: number, size: number): number {
  const [u, v] = [(3 * x) / size, (3 * z) / size];
  return (sin(u + 1.7 * cos(0.8 * v + 1)) + cos(v - 1.3 * sin(0.7 * u + 2))) / 2;
}

/** The Z of the middle of the valley's river. */
export const riverAt = (x: number): number => 35 + 6 * sin(x / 13);

/** Metres from the edge of the river or the lake. It is negative in them. */
function distanceToWater(x: number, z: number): number {
  const river = Math.abs(z - riverAt(x)) - 3.5 + 12 * smoothstep(60, 95, Math.abs(x));
  return Math.min(river, lengthOf(x + 27, z - 33) - 14 + 2 * patches(x, z, 12));
}

function valleyHeight(x: number, z: number): number {
  const fromMiddle = lengthOf(x, z);
  const hills = 2.6 + 1.9 * patches(x, z, 34) + smoothstep(48, 115, fromMiddle) * (14 + 8 * patches(z, x, 52));
  const land = lerp(1.2, hills, smoothstep(GREEN_RADIUS - 3, GREEN_RADIUS + 20, fromMiddle));
  return lerp(BED_HEIGHT, land, smoothstep(-3.5, 2 + 2 * land, distanceToWater(x, z)));
}

const downs = noiseField({ seed: "commons", frequency: 1 / 150, octaves: 3, persistence: 0.4, amplitude: 1 });

function wildHeight(x: number, z: number): number {
  const [cold, wet] = [smoothstep(SNOW_EDGE - 120, SNOW_EDGE + 60, z), smoothstep(FEN_EDGE + 120, FEN_EDGE, z)];
  const height = 3.5 + 24 * cold - 3.2 * wet + (15 + 10 * cold - 10 * wet) * downs.sampleHeight(x, z);
  // A hollow levels out into the bed of a lake.
  const above = height - BED_HEIGHT;
  return BED_HEIGHT + (above > 1 ? above : Math.max(0, above + 1) * Math.max(0, above + 1) * 0.25);
}

export const isInValley = (x: number, z: number): boolean => Math.max(Math.abs(x), Math.abs(z)) <= VALLEY_SIZE / 2;

export function heightAt(x: number, z: number): number {
  if (isInValley(x, z)) return valleyHeight(x, z);
  const wildness = smoothstep(VALLEY_SIZE / 2, VALLEY_SIZE, Math.max(Math.abs(x), Math.abs(z)));
  return wildness === 1 ? wildHeight(x, z) : lerp(valleyHeight(x, z), wildHeight(x, z), wildness);
}

/** The height of the ground, or of the still water over it. */
export const surfaceAt = (x: number, z: number): number => Math.max(heightAt(x, z), 0);

export function isNearWater(x: number, z: number, range: number): boolean {
  for (let at = 0; at < 32; at++) {
    const [angle, away] = [(at * Math.PI) / 8, at < 16 ? range : range / 2];
    if (heightAt(x + away * sin(angle), z + away * cos(angle)) < 0) return true;
  }
  return false;
}
