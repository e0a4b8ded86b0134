import { checkNumber, checkOptions } from "../../../base/checkOptions.js";
import { lerp } from "../../../math/scalar.js";
import type { PresencePoseRow } from "./playerPose.js";

/** How fast a host lets a pose move. */
export interface PoseSyncRules {
  /** Over the ground, in metres a second. */
  readonly maxSpeed: number;
  /** Up or down, in metres a second. */
  readonly maxVerticalSpeed: number;
  /** How much unused time a player may save up, so that poses which the network bunches together are not held back. */
  readonly burstMs: number;
}

/** Room for a sprint and a long fall. */
export const DEFAULT_POSE_RULES: PoseSyncRules = Object.freeze({ maxSpeed: 12, maxVerticalSpeed: 60, burstMs: 1000 });

type Position = PresencePoseRow["position"];

/** Where a player is, and the moment up to which their time for moving is used. */
export interface PoseAnchor {
  readonly position: Position;
  readonly spentUntilMs: number;
}

/** Checks rules, and fills in their defaults. */
export function resolvePoseRules(rules: Partial<PoseSyncRules> = {}): PoseSyncRules {
  checkOptions("poseRules", rules, Object.keys(DEFAULT_POSE_RULES));
  const read = (name: keyof PoseSyncRules, min: number): number =>
    checkNumber(`poseRules.${name}`, rules[name] ?? DEFAULT_POSE_RULES[name], min);
  return {
    maxSpeed: read("maxSpeed", 0.001),
    maxVerticalSpeed: read("maxVerticalSpeed", 0.001),
    burstMs: read("burstMs", 100),
  };
}

/**
 * Moves as far toward `wanted` as the rules allow, and gives that very object as the position if it gets there. Moving
 * spends time, so sending more poses earns no more distance. A first pose may be anywhere.
 */
export function clampPose(
  from: PoseAnchor | undefined,
  wanted: Position,
  nowMs: number,
  rules: PoseSyncRules,
): PoseAnchor {
  if (!from) return { position: wanted, spentUntilMs: nowMs - rules.burstMs };
  const { x, y, z } = from.position;
  const ground = Math.sqrt((wanted.x - x) * (wanted.x - x) + (wanted.z - z) * (wanted.z - z));
  const neededMs = 1000 * Math.max(ground / rules.maxSpeed, Math.abs(wanted.y - y) / rules.maxVerticalSpeed);
  const savedMs = Math.max(0, Math.min(nowMs - from.spentUntilMs, rules.burstMs));
  if (neededMs <= savedMs) return { position: wanted, spentUntilMs: nowMs - savedMs + neededMs };
  const part = savedMs / neededMs;
  return {
    position: { x: lerp(x, wanted.x, part), y: lerp(y, wanted.y, part), z: lerp(z, wanted.z, part) },
    spentUntilMs: nowMs,
  };
}
