import { describeValue } from "../codec/plainValue.js";
import type { Vec3 } from "../math/vec3.js";

/** How far from the origin anything may stand, in metres along each axis. The wire's 32-bit positions set it. */
export const MAX_COORDINATE = 10_000_000;

/** Whether a value is a list of three numbers within `MAX_COORDINATE`. */
export function isPosition(value: Vec3): boolean {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList && value.length === 3 && isCoordinate(value[0]) && isCoordinate(value[1]) && isCoordinate(value[2]);
}

/** Gives a position back, or throws with the name of the thing that it was for. */
export function checkPosition(owner: string, value: Vec3): Vec3 {
  if (isPosition(value)) return value;
  const found = Array.isArray(value) ? `[${value.slice(0, 4).map(describeValue).join(", ")}]` : describeValue(value);
  throw new RangeError(`The position of ${owner} must be [x, y, z], each within ±${MAX_COORDINATE} m, not ${found}.`);
}

function isCoordinate(value: number): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_COORDINATE;
}
