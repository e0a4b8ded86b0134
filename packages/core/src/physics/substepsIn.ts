import { clamp } from "../math/scalar.js";

const PER_SECOND = 60;
const MAX_SUBSTEPS = 64;

/** How many parts a step of `dt` seconds is solved in. One that runs a little long, as a display's frames do, is still one. */
export function substepsIn(dt: number): number {
  return clamp(Math.ceil(dt * PER_SECOND - 0.25), 1, MAX_SUBSTEPS);
}
