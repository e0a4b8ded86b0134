import { checkNumber } from "../base/checkOptions.js";
import { describeValue } from "../codec/plainValue.js";
import type { Quat } from "../math/quat.js";
import type { Vec3 } from "../math/vec3.js";

/** The largest length, speed or other quantity. A product of three still fits a 32-bit float. */
export const MAX_QUANTITY = 1e9;
/** The smallest size or mass. */
export const MIN_QUANTITY = 1e-6;

/** Gives a copy of a list of numbers that a solver can take, and throws with its name otherwise. */
export function checkNumbers(name: string, value: unknown, length?: number, max = MAX_QUANTITY): number[] {
  const list = value as ArrayLike<unknown>;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  if (!isList || (length !== undefined && list.length !== length)) {
    const count = length === undefined ? "" : `${length} `;
    throw new TypeError(`${name} must be an array of ${count}numbers, not ${describeValue(value)}.`);
  }
  const copy: number[] = [];
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    const fits = typeof item === "number" && item >= -max && item <= max;
    copy.push(fits ? item : checkNumber(`${name}[${i}]`, item, -max, max));
  }
  return copy;
}

/** Gives a checked copy of a vector. */
export function checkVector(name: string, value: unknown, max = MAX_QUANTITY): Vec3 {
  return checkNumbers(name, value, 3, max) as [number, number, number];
}

/** Gives a direction, one metre long. */
export function checkDirection(name: string, value: unknown): Vec3 {
  const [x, y, z] = checkVector(name, value);
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length < 1e-150) throw new RangeError(`${name} has no length, so it points nowhere.`);
  return [x / length, y / length, z / length];
}

/** Gives a rotation of length one. One that is so already keeps its bits, so that a saved body comes back as it was. */
export function checkRotation(name: string, value: unknown): Quat {
  const [x, y, z, w] = checkNumbers(name, value, 4);
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (length < MIN_QUANTITY) throw new RangeError(`${name} is a zero quaternion. No rotation is [0, 0, 0, 1].`);
  return Math.abs(length - 1) < 1e-12 ? [x, y, z, w] : [x / length, y / length, z / length, w / length];
}

/** Gives a size or a mass, which is above 0. */
export function checkSize(name: string, value: unknown): number {
  return checkNumber(name, value, MIN_QUANTITY, MAX_QUANTITY);
}

/** Gives a quantity that is 0 or more. */
export function checkAmount(name: string, value: unknown): number {
  return checkNumber(name, value, 0, MAX_QUANTITY);
}
