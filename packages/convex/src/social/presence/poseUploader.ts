import { copyPose, findPoseFault } from "@jgengine/core/internal";
import type { PlayerPose } from "@jgengine/core/multiplayer";
import {
  createPoseSyncGate,
  DEFAULT_POSE_SYNC_TUNING,
  type PoseSyncGate,
  type PoseSyncTuning,
} from "@jgengine/core/multiplayer/poseSyncGate";
import type { PresenceSyncResult } from "./presenceRows.js";

/** How long to wait after hearing that the player is not in the world. */
const RETRY_MS = 1000;

/**
 * Sends the poses that a gate passes, and always the last. Only one is under way at a time: a Convex client runs its
 * mutations in order and keeps them while offline, so more would delay commands. The interval is counted from each
 * answer, so that none arrives too soon for the server and is billed for nothing.
 */
export class PoseUploader {
  private readonly gate: PoseSyncGate;
  private readonly minIntervalMs: number;
  private readonly heartbeatMs: number;
  private latest: PlayerPose | undefined;
  private isOwed = false;
  private underWay: Promise<void> | undefined;
  private restUntilMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** While `isWatched`, the last pose is repeated as a heartbeat even if no frames are drawn. */
  constructor(
    private readonly upload: (pose: PlayerPose) => Promise<PresenceSyncResult | null>,
    private readonly isWatched: () => boolean,
    tuning: Partial<PoseSyncTuning> = {},
  ) {
    this.gate = createPoseSyncGate(tuning);
    this.minIntervalMs = tuning.minIntervalMs ?? DEFAULT_POSE_SYNC_TUNING.minIntervalMs;
    this.heartbeatMs = tuning.heartbeatMs ?? DEFAULT_POSE_SYNC_TUNING.heartbeatMs;
  }

  /** Whether a pose is on its way, or has yet to be sent. */
  get isBusy(): boolean {
    return this.underWay !== undefined || (this.isOwed && this.latest !== undefined);
  }

  /** Gives the upload that is under way, if any. It never rejects. A malformed pose throws. */
  take(pose: PlayerPose): Promise<void> | undefined {
    const fault = findPoseFault(pose);
    if (fault) throw new TypeError(fault);
    this.latest = { appearance: this.latest?.appearance, ...copyPose(pose) };
    this.isOwed = true;
    this.wake();
    return this.underWay;
  }

  /** Sends what is due, or waits for it. Call it when `isWatched` changes. */
  wake(): void {
    clearTimeout(this.timer);
    const { latest: pose, gate } = this;
    if (!pose || this.underWay || !(this.isOwed || this.isWatched())) return;
    const nowMs = performance.now();
    const waitMs = Math.max(this.restUntilMs - nowMs, gate.waitMs(pose, nowMs));
    if (waitMs > 0) {
      this.timer = setTimeout(() => this.wake(), Math.ceil(waitMs));
      return;
    }
    gate.evaluate(pose, nowMs);
    this.isOwed = false;
    this.underWay = this.upload(pose).then(
      (result) => this.onAnswer(pose, result),
      (error) => {
        console.error(error);
        this.gate.reset();
        this.rest(this.heartbeatMs);
      },
    );
  }

  /** Forgets the last pose, so that nothing is sent before the next. */
  stop(): void {
    clearTimeout(this.timer);
    this.latest = undefined;
    this.gate.reset();
  }

  /** A pose that the server did not reach is sent again. A displaced session asks only as often as a heartbeat. */
  private onAnswer(sent: PlayerPose, result: PresenceSyncResult | null): void {
    if (!result) {
      this.gate.reset();
      if (!this.isOwed) this.stop();
    } else if (result.displaced) this.gate.reset();
    else if (result.throttled || result.pose.x !== sent.x || result.pose.y !== sent.y || result.pose.z !== sent.z) {
      this.gate.reset();
      this.isOwed = true;
    }
    this.rest(result ? (result.displaced ? this.heartbeatMs : 0) : RETRY_MS);
  }

  private rest(restMs: number): void {
    this.underWay = undefined;
    this.restUntilMs = performance.now() + Math.max(this.minIntervalMs, restMs);
    this.wake();
  }
}
