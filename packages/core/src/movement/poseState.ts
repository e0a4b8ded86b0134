import { checkCallback, checkChoice, checkString } from "../base/checkOptions.js";
import type { Refusal } from "../base/result.js";
import type { EntityColliderSet } from "../state/colliderTypes.js";
import { POSE_SHARES, POSES } from "../state/poses.js";
import type { MovementPose, SceneEntity } from "../state/sceneTypes.js";
import { WALKER_HEIGHT, WALKER_RADIUS } from "./slideWalker.js";

export type { MovementPose };

/** The poses that an entity may take. It may always stand. */
export interface PoseAllowedStates {
  readonly poses: readonly MovementPose[];
}

/** Everyone who is not standing, in the order of their ids. It is plain data. */
export type PoseSnapshot = readonly (readonly [instanceId: string, pose: MovementPose])[];

/** The poses of some entities. */
export interface PoseState {
  get(instanceId: string): MovementPose;
  /** Gives null, or the refusal `pose-not-allowed`, or in a world `unknown-entity`. */
  set(instanceId: string, pose: MovementPose): Refusal | null;
  /** Forgets an entity, which then stands. */
  clear(instanceId: string): void;
  /** In metres: 1.8, 1.1 or 0.7. */
  height(instanceId: string): number;
  /** Multiplies its walking speed: 1, 0.5 or 0.25. */
  speedScale(instanceId: string): number;
  /** One hitbox, "body". A prone body lies along its own Z. */
  colliders(instanceId: string): EntityColliderSet;
  snapshot(): PoseSnapshot;
  restore(snapshot: PoseSnapshot): void;
}

/** A `GameContext`, as far as poses need one. */
export interface PoseContext {
  readonly scene: {
    readonly entity: {
      ids(): readonly string[];
      get(id: string): Pick<SceneEntity, "movement"> | null;
      update(id: string, patch: Pick<SceneEntity, "movement">): unknown;
    };
  };
}

/** Where poses are kept. `set` gives false for an entity that is not there. */
interface PoseStore {
  ids(): readonly string[];
  get(id: string): MovementPose | undefined;
  set(id: string, pose: MovementPose): boolean;
}

/**
 * Tracks who stands, crouches or lies prone. An entity that `resolveAllowed` gives nothing for can only stand. With a
 * `ctx`, a pose is its entity's `movement.pose`: it is saved, sent and undone, lowers hitboxes and slows an avatar.
 * @capability Let entities crouch or lie prone, with a smaller hitbox and a slower walk
 */
export function createPoseState(
  resolveAllowed: (instanceId: string) => PoseAllowedStates | null | undefined,
  ctx?: PoseContext,
): PoseState {
  checkCallback("createPoseState: resolveAllowed", resolveAllowed);
  const store = ctx ? worldStore(ctx) : ownStore();
  const get = (id: string): MovementPose => store.get(id) ?? "stand";
  const height = (id: string): number => WALKER_HEIGHT * POSE_SHARES[get(id)].height;
  const check = (id: string, pose: MovementPose): [string, MovementPose] => [
    checkString("An entity's id", id),
    checkChoice("A pose", pose, POSES),
  ];
  const snapshot = (): PoseSnapshot =>
    store.ids().flatMap((id) => (get(id) === "stand" ? [] : [[id, get(id)] as const]));
  return {
    get,
    set(id, pose) {
      check(id, pose);
      if (pose !== "stand" && !resolveAllowed(id)?.poses.includes(pose)) return { reason: "pose-not-allowed" };
      return store.set(id, pose) ? null : { reason: "unknown-entity" };
    },
    clear: (id) => void store.set(id, "stand"),
    height,
    speedScale: (id) => POSE_SHARES[get(id)].speed,
    colliders(id) {
      const halfLength = get(id) === "prone" ? WALKER_HEIGHT / 2 : WALKER_RADIUS;
      const shape = { kind: "box", halfExtents: [WALKER_RADIUS, height(id) / 2, halfLength] } as const;
      return { hitboxes: [{ name: "body", shape, offset: [0, height(id) / 2, 0] }] };
    },
    snapshot,
    restore(saved) {
      const checked = saved.map(([id, pose]) => check(id, pose));
      for (const [id] of snapshot()) store.set(id, "stand");
      for (const [id, pose] of checked) store.set(id, pose);
    },
  };
}

function ownStore(): PoseStore {
  const poses = new Map<string, MovementPose>();
  return {
    ids: () => [...poses.keys()].sort(),
    get: (id) => poses.get(id),
    set(id, pose) {
      if (pose === "stand") poses.delete(id);
      else poses.set(id, pose);
      return true;
    },
  };
}

function worldStore({ scene: { entity } }: PoseContext): PoseStore {
  return {
    ids: () => entity.ids(),
    get: (id) => entity.get(id)?.movement.pose,
    set(id, pose) {
      const found = entity.get(id);
      if (found) entity.update(id, { movement: { ...found.movement, pose } });
      return found !== null;
    },
  };
}
