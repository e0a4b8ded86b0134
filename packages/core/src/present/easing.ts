import { exp } from "../math/exponential.js";

/** The share of a gap that closes in some seconds at `rate` per second, however they are cut into frames. */
export function closing(rate: number, seconds: number): number {
  return 1 - exp(-rate * seconds);
}
