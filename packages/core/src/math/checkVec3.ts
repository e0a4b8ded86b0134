import { checkNumber } from "../base/checkOptions.js";
import type { Vec3 } from "./vec3.js";

/** Gives `value` if it is three finite numbers from `min` to `max`, and throws with its name otherwise. */
export function checkVec3(name: string, value: unknown, min?: number, max?: number): Vec3 {
  if (!Array.isArray(value) || value.length !== 3) throw new TypeError(`${name} must be three numbers, [x, y, z].`);
  for (let axis = 0; axis < 3; axis++) checkNumber(`${name}[${axis}]`, value[axis], min, max);
  return value as unknown as Vec3;
}
