import type { ActionCodesMap } from "../input/bindings.js";
import type { InputFrame } from "../input/inputFrame.js";
import { walkAxes } from "../input/walkAxes.js";
import { exp } from "../math/exponential.js";
import { atan2, cos, sin } from "../math/trig.js";
import type { Vec3 } from "../math/vec3.js";
import type { PhysicsBackend } from "../physics/backendTypes.js";
import type { SceneEntity } from "../state/sceneTypes.js";
import type { AvatarConfig, Stance } from "./character/characterTypes.js";
import { STEP_HEIGHT, type Surroundings, slideWalker, WALKER_HEIGHT } from "./slideWalker.js";
import type { VehicleKind } from "./vehicles/vehicleKind.js";

/** The downward pull in m/s² of a game that sets none. */
export const GRAVITY = 24;

/** How things fall and avatars jump. */
export interface PhysicsConfig {
  /** The downward pull on avatars and rigid bodies alike, in m/s², whichever its sign. Defaults to 24. */
  readonly gravity?: number;
  /** The upward speed of a jump in m/s. Defaults to 8, which clears 1.3 m. */
  readonly jumpVelocity?: number;
  /**
   * Turns on rigid bodies and `ctx.physics`. Each world and mirror makes its own from this backend, or this function.
   * @capability Turn on rigid-body physics
   */
  readonly backend?: PhysicsBackend | (() => PhysicsBackend);
  /**
   * With a backend, the build of avatars. A pure function of the entity, such as of its `meta`, retunes one in play.
   * @capability Change an avatar's size, step height or slope limit
   */
  readonly controller?: AvatarConfig | ((entity: SceneEntity) => AvatarConfig);
  /** With a backend, the kinds of entity that are vehicles, each from `createVehicleBody`. */
  readonly vehicles?: Readonly<Record<string, VehicleKind>>;
}

/** All that walking reads and writes of a body. On the ground, its vertical velocity is zero. */
export interface WalkerState {
  readonly position: Vec3;
  readonly rotationY: number;
  readonly velocity: Vec3;
  /** A shove along X and Z in m/s, which adds to its walking and fades. */
  readonly push: readonly [x: number, z: number];
  /** What a character controller keeps between steps. It is null or missing while there is nothing to keep. */
  readonly stance?: Stance | null;
}

/** The push of a walker that nothing has shoved. */
export const NO_PUSH: WalkerState["push"] = Object.freeze([0, 0] as const);

/** What a walker walks by. */
export interface WalkRules extends Surroundings {
  readonly physics: PhysicsConfig;
  readonly input: ActionCodesMap;
  /** A physics backend brings it, and it then does the work of `stepWalker`. */
  walk?: (entity: SceneEntity, walker: WalkerState, input: InputFrame, dt: number, walkSpeed?: number) => WalkerState;
}

const WALK_SPEED = 5;
const SPRINT_FACTOR = 1.6;
/** The fastest fall, in m/s. */
export const TERMINAL_SPEED = 60;
/** Per second, and the speed in m/s below which a push ends. */
const PUSH_FADE = 6;
const FAINTEST_PUSH = 0.05;
const GROUND_TOLERANCE = 1e-6;

/** One step of walking, jumping and falling. It is a pure function of its arguments, and `dt` must be above zero. */
export function stepWalker(
  rules: WalkRules,
  walker: WalkerState,
  input: InputFrame,
  dt: number,
  walkSpeed?: number,
  share = 1,
): WalkerState {
  const { position, push } = walker;
  const { x: wishX, z: wishZ, effort, speed } = wishOf(input, walkSpeed);
  const stride = (speed * share * dt) / Math.max(1, effort);

  const standing = slideWalker(rules, position, 0, 0);
  const shove = Math.sqrt(push[0] * push[0] + push[1] * push[1]);
  const stepX = wishX * stride + push[0] * dt;
  const stepZ = wishZ * stride + push[1] * dt;
  const { x, z, floor, ceiling } = effort + shove > 0 ? slideWalker(rules, position, stepX, stepZ) : standing;
  const grounded = position[1] <= standing.floor + GROUND_TOLERANCE;
  const before = grounded ? Math.max(jumpOf(input, rules.physics), walker.velocity[1], 0) : walker.velocity[1];
  const jumps = grounded && before > 0;

  let y = floor;
  let rise = 0;
  // Going downhill, a walker keeps to ground that falls away no faster than it walks.
  if (jumps || !grounded || position[1] - floor > STEP_HEIGHT + stride * effort + shove * dt) {
    rise = Math.max(before - Math.abs(rules.physics.gravity ?? GRAVITY) * dt, -TERMINAL_SPEED);
    y = (jumps ? Math.max(position[1], floor) : position[1]) + ((before + rise) / 2) * dt;
    if (y + WALKER_HEIGHT > ceiling) [y, rise] = [ceiling - WALKER_HEIGHT, Math.min(rise, 0)];
    if (y <= floor) [y, rise] = [floor, 0];
  }
  return {
    push: fadePush(push, dt),
    position: [x, y, z],
    rotationY: effort > 0 ? atan2(wishX, wishZ) : walker.rotationY,
    velocity: [(x - position[0]) / dt, rise, (z - position[2]) / dt],
  };
}

/** The way that a frame asks to walk, which is `effort` long, and the speed in m/s of a whole effort. */
export function wishOf(
  input: InputFrame,
  walkSpeed = WALK_SPEED,
): { x: number; z: number; effort: number; speed: number } {
  const { forward, right } = walkAxes(input);
  const heading = input.look?.yaw ?? 0;
  const sine = sin(heading);
  const cosine = cos(heading);
  // Facing +Z with Y up, the right hand points along -X.
  return {
    x: forward * sine - right * cosine,
    z: forward * cosine + right * sine,
    effort: Math.sqrt(forward * forward + right * right),
    speed: walkSpeed * (input.held.includes("sprint") ? SPRINT_FACTOR : 1),
  };
}

/** The upward speed that a frame asks to jump with. */
export function jumpOf(input: InputFrame, physics: PhysicsConfig): number {
  return input.held.includes("jump") ? (physics.jumpVelocity ?? 8) : 0;
}

/** What is left of a push after some seconds. */
export function fadePush(push: WalkerState["push"], dt: number): WalkerState["push"] {
  if (push === NO_PUSH) return push;
  const [x, z] = push;
  const fade = Math.sqrt(x * x + z * z) > FAINTEST_PUSH ? exp(-PUSH_FADE * dt) : 0;
  return fade > 0 ? [x * fade, z * fade] : NO_PUSH;
}
