import type { MovementPose } from "./sceneTypes.js";

/** What each pose leaves of a body's height, and of its walking speed. */
export const POSE_SHARES = {
  stand: { height: 1, speed: 1 },
  crouch: { height: 1.1 / 1.8, speed: 0.5 },
  prone: { height: 0.7 / 1.8, speed: 0.25 },
} as const;

/** Every pose. */
export const POSES = Object.keys(POSE_SHARES) as readonly MovementPose[];
