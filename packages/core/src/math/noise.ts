import { checkFlag, checkNumber, checkOptions, checkWhole } from "../base/checkOptions.js";
import { hashString, mixBits } from "./rng.js";
import { lerp } from "./scalar.js";
import { normalize, type Vec3 } from "./vec3.js";

/** Fractal noise over the ground plane. */
export interface NoiseFieldConfig {
  readonly seed?: string | number;
  /** It stays within this much of `baseHeight`. Defaults to 1. */
  readonly amplitude?: number;
  readonly baseHeight?: number;
  /** Hills for each metre, in the widest octave. Defaults to 0.02. */
  readonly frequency?: number;
  /** From 1 to 10. Defaults to 4. */
  readonly octaves?: number;
  /** Each octave's frequency and height over those of the last. They default to 2 and 0.5. */
  readonly lacunarity?: number;
  readonly persistence?: number;
  /** Folds each octave into sharp crests. */
  readonly ridged?: boolean;
}

/** A height for every place, which is the same on every engine. */
export interface NoiseField {
  sampleHeight(x: number, z: number): number;
  sampleNormal(x: number, z: number): Vec3;
}

/** The keys of `NoiseFieldConfig` that shape it, whatever its height. */
export const NOISE_SHAPE = ["seed", "baseHeight", "frequency", "octaves", "lacunarity", "persistence", "ridged"];
const NORMAL_STEP = 0.05;

/**
 * Makes a field of gradient noise.
 * @capability Make smooth random hills, patches or wind
 */
export function noiseField(config: NoiseFieldConfig = {}, label = "noiseField"): NoiseField {
  checkOptions(label, config, [...NOISE_SHAPE, "amplitude"]);
  const amplitude = checkNumber(`${label}: amplitude`, config.amplitude ?? 1, 0, 10_000);
  const base = checkNumber(`${label}: baseHeight`, config.baseHeight ?? 0, -100_000, 100_000);
  const frequency = checkNumber(`${label}: frequency`, config.frequency ?? 0.02, 1e-6, 10);
  const octaves = checkWhole(`${label}: octaves`, config.octaves ?? 4, 1, 10);
  const lacunarity = checkNumber(`${label}: lacunarity`, config.lacunarity ?? 2, 1, 4);
  const persistence = checkNumber(`${label}: persistence`, config.persistence ?? 0.5, 0, 1);
  const ridged = checkFlag(`${label}: ridged`, config.ridged);
  const seed = hashString(String(config.seed ?? 0));

  function sampleHeight(x: number, z: number): number {
    let [sum, total, weight, rate] = [0, 0, 1, frequency];
    for (let octave = 0; octave < octaves; octave++) {
      // Gradient noise is zero on its lattice, so each octave's is shifted off the origin and the others'.
      const value = gradientNoise(seed + octave, x * rate + 0.37 * (octave + 1), z * rate + 0.61 * (octave + 1));
      sum += weight * (ridged ? 1 - 2 * Math.abs(value) : value);
      total += weight;
      weight *= persistence;
      rate *= lacunarity;
    }
    return base + (amplitude * sum) / total;
  }

  return { sampleHeight, sampleNormal: (x, z) => normalAt(sampleHeight, x, z) };
}

/** The way that ground of some heights faces at a place. */
export function normalAt(heightAt: (x: number, z: number) => number, x: number, z: number): Vec3 {
  const alongX = heightAt(x - NORMAL_STEP, z) - heightAt(x + NORMAL_STEP, z);
  return normalize([alongX, 2 * NORMAL_STEP, heightAt(x, z - NORMAL_STEP) - heightAt(x, z + NORMAL_STEP)]);
}

/** An unsigned 32-bit hash of a seed and a cell. */
export function hashCell(seed: number, column: number, row: number): number {
  return mixBits(mixBits(seed ^ Math.imul(column, 0x9e3779b1)) + Math.imul(row, 0x85ebca77));
}

/** Perlin's noise, from -1 to 1. */
function gradientNoise(seed: number, x: number, z: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const u = x - column;
  const v = z - row;
  const across = fade(u);
  const near = lerp(slope(seed, column, row, u, v), slope(seed, column + 1, row, u - 1, v), across);
  const far = lerp(slope(seed, column, row + 1, u, v - 1), slope(seed, column + 1, row + 1, u - 1, v - 1), across);
  return lerp(near, far, fade(v));
}

/** The height at an offset of a corner's plane, which rises by 1 at most along each axis. */
function slope(seed: number, column: number, row: number, u: number, v: number): number {
  const bits = hashCell(seed, column, row);
  const share = (bits >>> 8) / 0x100_0000;
  const [alongU, alongV] = bits & 4 ? [share, 1] : [1, share];
  return (bits & 1 ? alongU : -alongU) * u + (bits & 2 ? alongV : -alongV) * v;
}

function fade(t: number): number {
  return t * t * t * (t * (6 * t - 15) + 10);
}
