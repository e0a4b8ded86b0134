// All of this works on the ground plane: heights are ignored, and velocities have none.

import { clamp, wrapAngle } from "../math/scalar.js";
import { cos, sin } from "../math/trig.js";
import { addScaled, lengthOf, normalize, scale, subtract, type Vec3, yawToward, ZERO } from "../math/vec3.js";

export { groundDistance } from "../math/vec3.js";

/** A direction on the ground. */
export type YawVectorXZ = readonly [x: number, z: number];

/** Something that moves, such as an entity. */
export interface Moving {
  readonly position: Vec3;
  readonly velocity: Vec3;
}

/** A target's course is not trusted for longer than this. */
const MAX_LEAD_SECONDS = 2;

/** The way that a yaw faces. */
export function yawForward(yaw: number): YawVectorXZ {
  return [sin(yaw), cos(yaw)];
}

/** The right hand of something with a yaw. */
export function yawRight(yaw: number): YawVectorXZ {
  return [-cos(yaw), sin(yaw)];
}

/**
 * A yaw after steering for `dt` seconds at up to `rate` radians a second. A `steer` of 1 is hard right, which lowers yaw.
 * @capability Turn a heading by a stick or wheel
 */
export function steerYaw(yaw: number, steer: number, rate: number, dt: number): number {
  return wrapAngle(yaw - steer * rate * dt);
}

/** The `steer`, from -1 to 1, that turns toward a point. It is full once the point is `fullAt` radians off. */
export function steerToward(position: Vec3, yaw: number, goal: Vec3, fullAt = 0.5): number {
  return clamp(wrapAngle(yaw - yawToward(position, goal)) / fullAt, -1, 1);
}

/**
 * The velocity that heads for a point, and slows within `slowRadius` metres of it. A negative `speed` heads away.
 * @capability Steer toward or away from a point
 */
export function seek(position: Vec3, goal: Vec3, speed: number, slowRadius = 0): Vec3 {
  const offset = level(subtract(goal, position));
  return scale(normalize(offset), slowRadius > 0 ? speed * Math.min(1, lengthOf(offset) / slowRadius) : speed);
}

/**
 * Where to head or shoot at `speed` to meet a target that keeps its course, looking up to two seconds ahead.
 * @capability Lead a moving target
 */
export function leadPoint(position: Vec3, speed: number, target: Moving): Vec3 {
  const [x, z] = [target.position[0] - position[0], target.position[2] - position[2]];
  const [vx, , vz] = target.velocity;
  const [closing, gapSquared] = [x * vx + z * vz, x * x + z * z];
  // The root of |offset + velocity t| = speed t, in a form that holds when the two speeds are equal.
  const seconds =
    gapSquared / (Math.sqrt(closing * closing + (speed * speed - vx * vx - vz * vz) * gapSquared) - closing);
  const lead = seconds >= 0 ? Math.min(seconds, MAX_LEAD_SECONDS) : gapSquared && MAX_LEAD_SECONDS;
  return addScaled([target.position[0], position[1], target.position[2]], level(target.velocity), lead);
}

/**
 * The velocity that gets clear of neighbours within `radius` metres: `speed` from each that touches, and none at the edge.
 * @capability Keep a herd from bunching up
 */
export function separation(position: Vec3, neighbours: readonly Vec3[], radius: number, speed: number): Vec3 {
  return neighbours.reduce((sum, other) => {
    const away = level(subtract(position, other));
    return addScaled(sum, normalize(away), speed * Math.max(0, 1 - lengthOf(away) / radius));
  }, ZERO);
}

/** A velocity after changing toward another for `dt` seconds, by at most `acceleration` m/s². */
export function accelerate(velocity: Vec3, wanted: Vec3, acceleration: number, dt: number): Vec3 {
  const change = level(subtract(wanted, velocity));
  return addScaled(level(velocity), normalize(change), Math.min(lengthOf(change), acceleration * dt));
}

function level([x, , z]: Vec3): Vec3 {
  return [x, 0, z];
}
