import type { InputFrame } from "../../input/inputFrame.js";
import { clamp } from "../../math/scalar.js";
import { atan2 } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { BodyHandle, PhysicsHit } from "../../physics/backendTypes.js";
import { POSE_SHARES } from "../../state/poses.js";
import type { MovementPose } from "../../state/sceneTypes.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import { type Footing, WALKER_HEIGHT } from "../slideWalker.js";
import { fadePush, jumpOf, type WalkerState, type WalkRules, wishOf } from "../stepWalker.js";
import type { AvatarBuild } from "./avatarBuild.js";
import { Capsule } from "./capsule.js";
import { characterAt, stepCharacter } from "./characterController.js";
import type { CharacterConfig } from "./characterTypes.js";
import { freeCapsule } from "./freeCapsule.js";
import type { CharacterQueries } from "./platforms.js";
import { settle, walk } from "./slideCapsule.js";

/** A backend's ground is sampled, and may lie this many metres under the true one. Feet that are lower are buried. */
const BURIED = 0.3;

/** One avatar's means of walking. */
export interface Avatar {
  readonly build: AvatarBuild;
  readonly pose?: MovementPose;
  readonly exclude: readonly BodyHandle[];
  /** Hears of what it walked into, and at what velocity. */
  onBlocked(hit: PhysicsHit, velocity: Vec3): void;
}

/** `stepWalker`, by a character controller. */
export function walkAvatar(
  rules: WalkRules,
  queries: CharacterQueries,
  { build, pose = "stand", exclude, onBlocked }: Avatar,
  walker: WalkerState,
  input: InputFrame,
  dt: number,
  walkSpeed?: number,
): WalkerState {
  const { velocity, push, stance } = walker;
  const from = placeIn(rules.world, queries, walker.position, build.config);
  const crouch = pose !== "stand" || (Object.hasOwn(rules.input, "crouch") && input.held.includes("crouch"));
  const wish = wishOf(input, walkSpeed);
  const share = pose === "prone" ? POSE_SHARES.prone.speed : crouch || stance?.crouching ? build.crouchSpeed : 1;
  const speed = (wish.speed * share) / Math.max(1, wish.effort);
  const [x, z] = [wish.x * speed + push[0], wish.z * speed + push[1]];
  const before = { ...characterAt(from), ...stance, velocity, grounded: velocity[1] === 0 };
  const move = {
    velocity: [x, z] as const,
    jumpVelocity: jumpOf(input, rules.physics),
    gravity: rules.physics.gravity,
    crouch,
    exclude,
    onBlocked: (hit: PhysicsHit) => onBlocked(hit, [x, 0, z]),
  };
  const after = stepCharacter(build.config, queries, before, move, dt, (feet) => withinBounds(rules.world, feet));
  const { crouching, platform, drift } = after;
  return {
    position: after.position,
    rotationY: wish.effort > 0 ? atan2(wish.x, wish.z) : walker.rotationY,
    velocity: after.velocity,
    push: fadePush(push, dt),
    stance: crouching || platform || drift[0] !== 0 || drift[1] !== 0 ? { crouching, platform, drift } : null,
  };
}

/** `slideWalker`, by a character controller. A moving body that the walker starts in is taken to be its own. */
export function slideInWorld(
  world: WorldFeature,
  queries: CharacterQueries,
  config: CharacterConfig,
  start: Vec3,
  step: Vec3,
): Footing {
  const placed = placeIn(world, queries, start, config);
  const exclude = new Capsule(queries, config, config.height, { kinds: ["kinematic", "dynamic"] }).overlaps(placed);
  const capsule = new Capsule(queries, config, config.height, { mask: config.mask, exclude });
  const from = freeCapsule(capsule, placed) ?? placed;
  const end = walk(capsule, settle(capsule, from, 0), step);
  const at = withinBounds(world, end.position);
  const [x, y, z] = at;
  const drop = Math.max(y - world.groundHeightAt(x, z, y), 0) + BURIED;
  const floor = end.ground && at === end.position ? y : capsule.sweep(at, [0, -drop, 0]).position[1];
  return { x, z, floor, ceiling: capsule.sweep(at, [0, WALKER_HEIGHT, 0]).position[1] + config.height };
}

/** Brings feet inside the world's edge, and up from under its ground, which has no inside to be pushed out of. */
function placeIn(world: WorldFeature, queries: CharacterQueries, feet: Vec3, { mask }: CharacterConfig): Vec3 {
  const at = withinBounds(world, feet);
  const ground = world.groundHeightAt(at[0], at[2], at[1]);
  if (at[1] >= ground - BURIED) return at;
  // Beside a cliff, the sampled ground may be further under the true one than that.
  const below = queries.raycast({
    origin: [at[0], at[1] + BURIED, at[2]],
    direction: [0, -1, 0],
    maxDistance: ground - at[1] + 1,
    mask,
  });
  return below && queries.idOf?.(below.body) === "ground" ? at : [at[0], ground, at[2]];
}

function withinBounds({ bounds }: WorldFeature, feet: Vec3): Vec3 {
  const [x, y, z] = feet;
  if (!bounds || (Math.abs(x) <= bounds.w / 2 && Math.abs(z) <= bounds.d / 2)) return feet;
  return [clamp(x, -bounds.w / 2, bounds.w / 2), y, clamp(z, -bounds.d / 2, bounds.d / 2)];
}
