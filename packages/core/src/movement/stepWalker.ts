import type { InputFrame } from "../input/inputFrame.js";
import { atan2, cos, sin } from "../math/trig.js";
import type { Vec3 } from "../math/vec3.js";
import { STEP_HEIGHT, type Surroundings, slideWalker, WALKER_HEIGHT } from "./slideWalker.js";

/** How avatars fall and jump. */
export interface PhysicsConfig {
  /** The downward pull in m/s², whichever its sign. Defaults to 24. */
  readonly gravity?: number;
  /** The upward speed of a jump in m/s. Defaults to 8, which clears 1.3 m. */
  readonly jumpVelocity?: number;
}

/** All that walking reads and writes of an avatar. On the ground, its vertical velocity is zero. */
export interface WalkerState {
  readonly position: Vec3;
  readonly rotationY: number;
  readonly velocity: Vec3;
}

/** What a walker walks by. */
export interface WalkRules extends Surroundings {
  readonly physics: PhysicsConfig;
}

const WALK_SPEED = 5;
const SPRINT_FACTOR = 1.6;
const TERMINAL_SPEED = 60;
const GROUND_TOLERANCE = 1e-6;

/** One step of walking, jumping and falling. It is a pure function of its arguments, and `dt` must be above zero. */
export function stepWalker(
  rules: WalkRules,
  walker: WalkerState,
  input: InputFrame,
  dt: number,
  walkSpeed = WALK_SPEED,
): WalkerState {
  const { position } = walker;
  const down = (action: string): number => Number(input.held.includes(action));
  const forward = down("moveForward") - down("moveBack") + (input.axes?.moveZ ?? 0);
  const right = down("moveRight") - down("moveLeft") + (input.axes?.moveX ?? 0);
  const effort = Math.sqrt(forward * forward + right * right);
  const stride = (walkSpeed * (down("sprint") ? SPRINT_FACTOR : 1) * dt) / Math.max(1, effort);
  const heading = input.look?.yaw ?? 0;
  // Facing +Z with Y up, the right hand points along -X.
  const wishX = forward * sin(heading) - right * cos(heading);
  const wishZ = forward * cos(heading) + right * sin(heading);

  const standing = slideWalker(rules, position, 0, 0);
  const { x, z, floor, ceiling } = effort > 0 ? slideWalker(rules, position, wishX * stride, wishZ * stride) : standing;
  const grounded = position[1] <= standing.floor + GROUND_TOLERANCE;
  const jumps = grounded && down("jump") > 0;

  let y = floor;
  let rise = 0;
  // Going downhill, a walker keeps to ground that falls away no faster than it walks.
  if (jumps || !grounded || position[1] - floor > STEP_HEIGHT + stride * effort) {
    const before = jumps ? (rules.physics.jumpVelocity ?? 8) : grounded ? 0 : walker.velocity[1];
    rise = Math.max(before - Math.abs(rules.physics.gravity ?? 24) * dt, -TERMINAL_SPEED);
    y = (jumps ? Math.max(position[1], floor) : position[1]) + ((before + rise) / 2) * dt;
    if (y + WALKER_HEIGHT > ceiling) [y, rise] = [ceiling - WALKER_HEIGHT, Math.min(rise, 0)];
    if (y <= floor) [y, rise] = [floor, 0];
  }
  return {
    position: [x, y, z],
    rotationY: effort > 0 ? atan2(wishX, wishZ) : walker.rotationY,
    velocity: [(x - position[0]) / dt, rise, (z - position[2]) / dt],
  };
}
