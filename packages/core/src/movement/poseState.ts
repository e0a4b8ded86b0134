import { checkChoice, checkString } from "../base/checkOptions.js";
import type { Refusal } from "../base/result.js";
import type { EntityColliderSet } from "../state/colliderTypes.js";

/** How a body holds itself. */
export type MovementPose = "stand" | "crouch" | "prone";

/** The poses that an entity may take. It may always stand. */
export interface PoseAllowedStates {
  readonly poses: readonly MovementPose[];
}

/** Everyone who is not standing, in the order of their ids. It is plain data. */
export type PoseSnapshot = readonly (readonly [instanceId: string, pose: MovementPose])[];

/** The poses of some entities. It is no part of a world: keep its snapshot in a store to save, send or undo it. */
export interface PoseState {
  get(instanceId: string): MovementPose;
  /** Gives null, or the refusal `pose-not-allowed`. */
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

const BUILDS = {
  stand: { height: 1.8, length: 0.7, speedScale: 1 },
  crouch: { height: 1.1, length: 0.7, speedScale: 0.5 },
  prone: { height: 0.7, length: 1.8, speedScale: 0.25 },
} as const;
const POSES: readonly MovementPose[] = ["stand", "crouch", "prone"];

/**
 * Tracks who stands, crouches or lies prone. An entity that `resolveAllowed` gives nothing for can only stand.
 * @capability Let entities crouch or lie prone, with a smaller hitbox and a slower walk
 */
export function createPoseState(
  resolveAllowed: (instanceId: string) => PoseAllowedStates | null | undefined,
): PoseState {
  if (typeof resolveAllowed !== "function") throw new TypeError("createPoseState takes a function of an entity's id.");
  let poses = new Map<string, MovementPose>();
  const get = (id: string): MovementPose => poses.get(id) ?? "stand";
  const check = (id: string, pose: MovementPose): [string, MovementPose] => [
    checkString("An entity's id", id),
    checkChoice("A pose", pose, POSES),
  ];
  return {
    get,
    set(id, pose) {
      check(id, pose);
      if (pose === "stand") poses.delete(id);
      else if (resolveAllowed(id)?.poses.includes(pose)) poses.set(id, pose);
      else return { reason: "pose-not-allowed" };
      return null;
    },
    clear: (id) => void poses.delete(id),
    height: (id) => BUILDS[get(id)].height,
    speedScale: (id) => BUILDS[get(id)].speedScale,
    colliders(id) {
      const { height, length } = BUILDS[get(id)];
      const shape = { kind: "box", halfExtents: [0.35, height / 2, length / 2] } as const;
      return { hitboxes: [{ name: "body", shape, offset: [0, height / 2, 0] }] };
    },
    snapshot: () => [...poses].sort(([a], [b]) => (a < b ? -1 : 1)),
    restore(snapshot) {
      poses = new Map(snapshot.map(([id, pose]) => check(id, pose)));
    },
  };
}
