import { checkNumber, checkOptions } from "../base/checkOptions.js";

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
