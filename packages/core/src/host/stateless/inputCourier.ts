import type { Outcome } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import { type InputFrame, NEUTRAL_INPUT } from "../../input/inputFrame.js";
import { controlsOf, isHolding } from "../client/inputSender.js";
import type { BatchedMirror } from "./batchedMirror.js";
import { HOLD_MS, type StatelessSeat } from "./statelessTypes.js";

/** Each call is billed, so a change that is no press or release, such as a turn, is sent at most this often. */
const TURN_INTERVAL_MS = 100;
/** A pointer moves all the time, so alone it is sent once a batch, but never later than this. */
const POINTER_INTERVAL_MS = 1000;
/** A frame that holds a control is sent again this often, so that one may be lost and the host still hold on. */
const REPEAT_MS = HOLD_MS / 2.5;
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
  private pointerMs = POINTER_INTERVAL_MS;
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
  begin({ graceMs, tickMs }: StatelessSeat): void {
    this.sent = NEUTRAL_INPUT;
    this.sentAtMs = this.scheduler.now();
    this.beatMs = graceMs / 3;
    this.pointerMs = Math.max(TURN_INTERVAL_MS, Math.min(tickMs, POINTER_INTERVAL_MS));
  }

  /** Sends what is due. Call it when the input changes, and as time passes. */
  poll(): void {
    const nowMs = this.scheduler.now();
    if (nowMs < this.notBeforeMs || this.isSilent) return;
    const frame = this.mirror.world.localInput;
    const waitMs = this.waitFor(frame);
    if (nowMs - this.sentAtMs < Math.min(waitMs, this.beatMs)) return;
    this.sent = frame;
    this.sentAtMs = nowMs;
    void this.deliver(waitMs < Infinity ? this.mirror.stamp(frame) : undefined, nowMs, waitMs === REPEAT_MS);
  }

  /** How long after the last call a frame is due. It is infinite if the host has no need of it. */
  private waitFor(frame: InputFrame): number {
    const { sent } = this;
    if (!sent || controlsOf(frame) !== controlsOf(sent)) return 0;
    const differs = (field: keyof InputFrame): boolean => JSON.stringify(frame[field]) !== JSON.stringify(sent[field]);
    if (differs("look") || differs("axes")) return TURN_INTERVAL_MS;
    if (differs("pointer")) return this.pointerMs;
    return isHolding(frame) ? REPEAT_MS : Infinity;
  }

  private async deliver(frame: InputFrame | undefined, startMs: number, isRepeat: boolean): Promise<void> {
    const { mirror, scheduler } = this;
    this.unanswered.push(startMs);
    const outcome = await this.send(frame);
    this.unanswered.shift();
    const tookMs = scheduler.now() - startMs;
    // A new estimate moves the predicted body, which would show in a steady walk.
    if (outcome.ok && !isRepeat && tookMs < SILENCE_MS) mirror.roundTripMs += (tookMs - mirror.roundTripMs) / 4;
    if (outcome.ok || outcome.reason === "invalid-input") return;
    this.sent = undefined;
    this.notBeforeMs = scheduler.now() + RETRY_MS;
  }
}
