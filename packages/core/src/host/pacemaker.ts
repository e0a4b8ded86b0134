import type { Scheduler } from "../base/scheduler.js";
import { createSimLoop, TIME_EPSILON } from "../sim/simLoop.js";
import type { WorldPace } from "./hostedWorld.js";

/** Someone who needs a frame waits for a step that is at most this far off, rather than cause an extra one. */
const LONGEST_WAIT_MS = 100;

/** What a pacemaker drives. */
export interface Paced {
  step(seconds: number): void;
  broadcast(): void;
}

/** Decides when a room's world is stepped, and when its frames go out. */
export class Pacemaker {
  private cancelStep: (() => void) | undefined;
  private cancelFrame: (() => void) | undefined;
  private secondsSinceFrame = Infinity;
  private frameAtMs = -Infinity;
  private framesAreFrequent = false;
  private frameRequested = false;

  constructor(
    private readonly pace: WorldPace,
    private readonly scheduler: Scheduler,
    private readonly target: Paced,
  ) {}

  /** Steps in real time, at the world's own rate or else at `defaultHz`. Time lost in a long stall is dropped. */
  start(defaultHz: number): void {
    if (this.cancelStep) return;
    const { hz = defaultHz, maxCatchUpSteps, frameHz } = this.pace;
    const loop = createSimLoop({ hz, maxCatchUpSteps });
    let lastMs = this.scheduler.now();
    const wake = (): void => {
      const nowMs = this.scheduler.now();
      loop.advance(Math.max(0, nowMs - lastMs) / 1000, (seconds) => this.step(seconds));
      lastMs = nowMs;
      if (this.isFrameDue() && this.framesAreFrequent) this.broadcast();
      else if (this.isFrameDue()) this.requestFrame();
      const delayMs = ((1 - loop.alpha()) * 1000) / hz - (this.scheduler.now() - nowMs);
      if (this.cancelStep) this.cancelStep = this.scheduler.after(Math.max(0, Math.ceil(delayMs)), wake);
    };
    this.framesAreFrequent = 1000 / Math.min(hz, frameHz) <= LONGEST_WAIT_MS;
    this.cancelStep = this.scheduler.after(1000 / hz, wake);
  }

  stop(): void {
    this.cancelStep?.();
    this.cancelFrame?.();
    this.cancelStep = this.cancelFrame = undefined;
    this.framesAreFrequent = false;
  }

  /** Steps by hand. If it is too soon for a frame, one follows when it is due even if no other step does. */
  advance(seconds: number): void {
    this.step(seconds);
    if (this.isFrameDue()) this.broadcast();
    else this.frameLater();
  }

  /**
   * Has a frame go out soon, whether or not the world is being stepped. Requests that come together share it. A world
   * that runs in real time spaces such frames out, or each command would cost every client a frame.
   */
  requestFrame(): void {
    if (this.framesAreFrequent || this.frameRequested) return;
    const waitMs = this.frameAtMs + Math.min(1000 / this.pace.frameHz, LONGEST_WAIT_MS) - this.scheduler.now();
    if (this.cancelStep && waitMs > 0) {
      this.cancelFrame?.();
      this.cancelFrame = this.scheduler.after(Math.ceil(waitMs), () => this.broadcast());
      return;
    }
    this.frameRequested = true;
    void Promise.resolve().then(() => {
      this.frameRequested = false;
      this.broadcast();
    });
  }

  /** Like `requestFrame`, but after one frame's interval. */
  frameLater(): void {
    if (this.framesAreFrequent) return;
    this.cancelFrame ??= this.scheduler.after(1000 / this.pace.frameHz, () => this.broadcast());
  }

  private step(seconds: number): void {
    this.secondsSinceFrame += seconds;
    this.target.step(seconds);
  }

  private isFrameDue(): boolean {
    return this.secondsSinceFrame + TIME_EPSILON >= 1 / this.pace.frameHz;
  }

  private broadcast(): void {
    this.cancelFrame?.();
    this.cancelFrame = undefined;
    this.secondsSinceFrame = 0;
    this.frameAtMs = this.scheduler.now();
    this.target.broadcast();
  }
}
