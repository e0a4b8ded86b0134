import { checkNumber, checkOptions } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";

/** The least and the most that each of some numeric options may be. */
export type Ranges<T> = { readonly [K in keyof T]?: readonly [min?: number, max?: number] };

/** Refuses the keys that `defaults` lacks, fills in those left out or undefined, and checks the numbers in `ranges`. */
export function fillOptions<T extends object>(owner: string, given: Partial<T>, defaults: T, ranges: Ranges<T>): T {
  checkOptions(owner, given, Object.keys(defaults));
  const filled = { ...defaults };
  for (const key in defaults) {
    const value = given[key];
    if (value === undefined) continue;
    if (ranges[key]) checkNumber(`${owner}.${key}`, value, ranges[key][0], ranges[key][1]);
    filled[key] = value as T[typeof key];
  }
  return filled;
}

/** Gives `value` if it is three finite numbers, and throws with its name otherwise. */
export function checkPoint(name: string, value: unknown): Vec3 {
  if (!Array.isArray(value) || value.length !== 3) throw new TypeError(`${name} must be three numbers, [x, y, z].`);
  for (let axis = 0; axis < 3; axis++) checkNumber(`${name}[${axis}]`, value[axis]);
  return value as unknown as Vec3;
}
