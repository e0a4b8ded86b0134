import type { Outcome } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import { type InputFrame, NEUTRAL_INPUT } from "../../input/inputFrame.js";
import { controlsOf } from "../client/inputSender.js";
import type { BatchedMirror } from "./batchedMirror.js";

/** Each call is billed, so a change that is no press or release, such as a turn, is sent at most this often. */
const TURN_INTERVAL_MS = 100;
/** The wait before a call that failed is made again. */
export const RETRY_MS = 500;
/** A call that has had no answer for this long means that the connection is lost. */
const SILENCE_MS = 3000;

/** Sends a player's input when it changes, and a sign of life when nothing else has been sent for a while. */
export class InputCourier {
  private sent: InputFrame | undefined = NEUTRAL_INPUT;
  private sentAtMs = 0;
  private notBeforeMs = 0;
  private beatMs = Infinity;
  /** When each unanswered call was made, oldest first. */
  private readonly unanswered: number[] = [];

  constructor(
    private readonly mirror: BatchedMirror,
    private readonly scheduler: Scheduler,
    private readonly send: (frame?: InputFrame) => Promise<Outcome>,
  ) {}

  get isSilent(): boolean {
    return this.unanswered.length > 0 && this.scheduler.now() - this.unanswered[0] > SILENCE_MS;
  }

  /** Starts on a new seat, which holds no input and is lost after `graceMs` without a call. */
  begin(graceMs: number): void {
    this.sent = NEUTRAL_INPUT;
    this.sentAtMs = this.scheduler.now();
    this.beatMs = graceMs / 3;
  }

  /** Sends what is due. Call it when the input changes, and as time passes. */
  poll(): void {
    const nowMs = this.scheduler.now();
    if (nowMs < this.notBeforeMs || this.isSilent) return;
    const { sent } = this;
    const frame = this.mirror.simulation.localInput;
    const isChanged = frame !== sent && JSON.stringify(frame) !== JSON.stringify(sent);
    const isUrgent = isChanged && (!sent || controlsOf(frame) !== controlsOf(sent));
    if (!isUrgent && nowMs - this.sentAtMs < (isChanged ? TURN_INTERVAL_MS : this.beatMs)) return;
    this.sent = frame;
    this.sentAtMs = nowMs;
    void this.deliver(isChanged ? this.mirror.stamp(frame) : undefined, nowMs);
  }

  private async deliver(frame: InputFrame | undefined, startMs: number): Promise<void> {
    const { mirror, scheduler } = this;
    this.unanswered.push(startMs);
    const outcome = await this.send(frame);
    this.unanswered.shift();
    const tookMs = scheduler.now() - startMs;
    if (outcome.ok && tookMs < SILENCE_MS) mirror.roundTripMs += (tookMs - mirror.roundTripMs) / 4;
    if (outcome.ok || outcome.reason === "invalid-input") return;
    this.sent = undefined;
    this.notBeforeMs = scheduler.now() + RETRY_MS;
  }
}
