import { exp } from "../math/exponential.js";
import { clamp } from "../math/scalar.js";

/** From 0 to 1 as `t` goes from 0 to 1, starting and ending at rest. */
export function smoothStep(t: number): number {
  const x = clamp(t, 0, 1);
  return x * x * (3 - 2 * x);
}

/** The share of a gap that closes in some seconds at `rate` per second, however they are cut into frames. */
export function closing(rate: number, seconds: number): number {
  return 1 - exp(-rate * seconds);
}
