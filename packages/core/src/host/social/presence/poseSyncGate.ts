import { checkNumber, checkOptions } from "../../../base/checkOptions.js";
import { valuesEqual } from "../../../codec/plainValue.js";
import { wrapAngle } from "../../../math/scalar.js";
import { copyPose, type PlayerPose } from "./playerPose.js";

export type { PlayerPose };

/** When a pose is worth sending. */
export interface PoseSyncTuning {
  /** The least time between two poses. */
  readonly minIntervalMs: number;
  /** A pose that has not changed is sent again after this long. */
  readonly heartbeatMs: number;
  /** A shorter move, in metres, is no change. */
  readonly positionEpsilon: number;
  /** A smaller turn, in radians, is no change. */
  readonly rotationEpsilon: number;
}

/** Ten poses a second at most, and one every five seconds at rest. */
export const DEFAULT_POSE_SYNC_TUNING: PoseSyncTuning = Object.freeze({
  minIntervalMs: 100,
  heartbeatMs: 5000,
  positionEpsilon: 0.01,
  rotationEpsilon: 0.01,
});

/** Picks the poses to send from those of every frame. */
export interface PoseSyncGate {
  /** Whether to send this pose now. If so, later ones are compared with it. */
  evaluate(pose: PlayerPose, nowMs: number): boolean;
  /** How long until `evaluate` would pass this pose. */
  waitMs(pose: PlayerPose, nowMs: number): number;
  /** Lets the next pose pass, as it must on a new connection. */
  reset(): void;
}

/** Makes a pose gate. `presenceSync.syncPose` has one already. What `tuning` leaves out keeps its default. */
export function createPoseSyncGate(tuning: Partial<PoseSyncTuning> = DEFAULT_POSE_SYNC_TUNING): PoseSyncGate {
  checkOptions("The pose tuning", tuning, Object.keys(DEFAULT_POSE_SYNC_TUNING));
  const read = (name: keyof PoseSyncTuning): number =>
    checkNumber(name, tuning[name] ?? DEFAULT_POSE_SYNC_TUNING[name], 0);
  const [minIntervalMs, heartbeatMs] = [read("minIntervalMs"), read("heartbeatMs")];
  const [positionEpsilon, rotationEpsilon] = [read("positionEpsilon"), read("rotationEpsilon")];
  let sent: PlayerPose | undefined;
  let sentAtMs = 0;

  function differs(from: PlayerPose, to: PlayerPose): boolean {
    const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
    return (
      x * x + y * y + z * z > positionEpsilon * positionEpsilon ||
      Math.abs(wrapAngle(to.rotationY - from.rotationY)) > rotationEpsilon ||
      Math.abs((to.rotationPitch ?? 0) - (from.rotationPitch ?? 0)) > rotationEpsilon ||
      (to.appearance !== undefined && !valuesEqual(to.appearance, from.appearance))
    );
  }

  function waitMs(pose: PlayerPose, nowMs: number): number {
    // A clock that was set back must not hold poses off until it catches up.
    if (!sent || nowMs < sentAtMs) return 0;
    const intervalMs = differs(sent, pose) ? minIntervalMs : Math.max(minIntervalMs, heartbeatMs);
    return Math.max(0, sentAtMs + intervalMs - nowMs);
  }

  return {
    evaluate(pose, nowMs) {
      if (waitMs(pose, nowMs) > 0) return false;
      sent = { appearance: sent?.appearance, ...copyPose(pose) };
      sentAtMs = nowMs;
      return true;
    },
    waitMs,
    reset() {
      sent = undefined;
    },
  };
}
