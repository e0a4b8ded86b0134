import { clamp, lerp } from "./scalar.js";
import { atan2, cos, sin } from "./trig.js";
import { add, addScaled, cross, scale, type Vec3 } from "./vec3.js";

/** A rotation, as a quaternion of length one. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** No rotation. */
export const IDENTITY: Quat = Object.freeze([0, 0, 0, 1] as const);

/** Past this sine of the pitch, yaw and roll turn about one axis. */
const GIMBAL_LOCK = 0.9999999;

/** A turn about an axis of length one. */
export function quatAbout(axis: Vec3, radians: number): Quat {
  return [...scale(axis, sin(radians / 2)), cos(radians / 2)];
}

/** The rotation that does `b`, and then `a`. */
export function multiplyQuats(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function invertQuat(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** The rotation at about fraction `t` of the short way from one to another. */
export function lerpQuat(a: Quat, b: Quat, t: number): Quat {
  const sign = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1 : 1;
  const part = (i: number): number => lerp(a[i], sign * b[i], t);
  return normalizeQuat(part(0), part(1), part(2), part(3));
}

/** The rotation that four numbers stand for, which need not be of length one. */
export function normalizeQuat(x: number, y: number, z: number, w: number): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / length, y / length, z / length, w / length];
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const axis: Vec3 = [q[0], q[1], q[2]];
  const twice = scale(cross(axis, v), 2);
  return add(addScaled(v, twice, q[3]), cross(axis, twice));
}

/** The rotation of an entity: it rolls about Z, then pitches about X, then yaws about Y. */
export function quatFromAngles(rotationX: number, rotationY: number, rotationZ: number): Quat {
  const tilt = multiplyQuats(quatAbout([1, 0, 0], rotationX), quatAbout([0, 0, 1], rotationZ));
  return multiplyQuats(quatAbout([0, 1, 0], rotationY), tilt);
}

/** The `rotationX`, `rotationY` and `rotationZ` of an entity that is turned so. */
export function anglesOf(q: Quat): Vec3 {
  const x = q[0];
  const y = q[1];
  const z = q[2];
  const w = q[3];
  const sine = clamp(2 * (w * x - y * z), -1, 1);
  const pitch = atan2(sine, Math.sqrt(1 - sine * sine));
  if (Math.abs(sine) > GIMBAL_LOCK) return [pitch, atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)), 0];
  return [
    pitch,
    atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)),
    atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)),
  ];
}
