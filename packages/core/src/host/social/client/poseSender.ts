import type { Scheduler } from "../../../base/scheduler.js";
import type { TopicBoard } from "../../client/topicBoard.js";
import { copyPose, findPoseFault, type PlayerPose } from "../presence/playerPose.js";
import type { PoseSyncGate } from "../presence/poseSyncGate.js";

/** Sends the poses that a gate passes. One that it holds back is sent later, unless a newer one takes its place. */
export class PoseSender {
  private latest: PlayerPose | undefined;
  private timer: { readonly dueMs: number; cancel(): void } | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly board: TopicBoard,
    private readonly serverId: string,
    private readonly gate: PoseSyncGate,
  ) {}

  take(pose: PlayerPose): void {
    const fault = findPoseFault(pose);
    if (fault) throw new TypeError(fault);
    this.latest = { appearance: this.latest?.appearance, ...copyPose(pose) };
    this.send();
  }

  /** A new seat has no row, so it is sent the latest pose at once. */
  onSeatChange(): void {
    this.stopTimer();
    this.gate.reset();
    if (!this.board.isServed) this.latest = undefined;
    this.send();
  }

  private send(): void {
    const { latest: pose, gate, scheduler, serverId } = this;
    const { link } = this.board;
    if (!pose || !link) return;
    const nowMs = scheduler.now();
    if (gate.evaluate(pose, nowMs)) {
      this.stopTimer();
      link.send({ v: 1, t: "pose", serverId, pose });
      return;
    }
    const waitMs = Math.ceil(gate.waitMs(pose, nowMs));
    if (this.timer && this.timer.dueMs <= nowMs + waitMs + 1) return;
    this.stopTimer();
    const cancel = scheduler.after(waitMs, () => {
      this.timer = undefined;
      this.send();
    });
    this.timer = { dueMs: nowMs + waitMs, cancel };
  }

  private stopTimer(): void {
    this.timer?.cancel();
    this.timer = undefined;
  }
}
