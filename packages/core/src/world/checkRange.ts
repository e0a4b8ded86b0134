import { checkNumber } from "../base/checkOptions.js";

/** Gives a copy of `[min, max]` if both are within limits and in that order, and throws with its name otherwise. */
export function checkRange(
  name: string,
  range: unknown,
  [least, most]: readonly [number, number],
  check: (name: string, value: unknown, least: number, most: number) => number = checkNumber,
): readonly [min: number, max: number] {
  if (!Array.isArray(range) || range.length !== 2)
    throw new TypeError(`${name} must be [min, max], not ${JSON.stringify(range)}.`);
  const min = check(`${name}[0]`, range[0], least, most);
  return [min, check(`${name}[1]`, range[1], min, most)];
}
