import type { Scheduler } from "../base/scheduler.js";
import { createSimLoop, DEFAULT_CATCH_UP_STEPS, TIME_EPSILON } from "../sim/simLoop.js";
import type { WorldPace } from "./hostedWorld.js";
import { StepTimes } from "./stepTimes.js";

/** Someone who needs a frame waits for a step that is at most this far off, rather than cause an extra one. */
const LONGEST_WAIT_MS = 100;

/** What a pacemaker drives. */
export interface Paced {
  step(seconds: number): void;
  broadcast(): void;
  /** The number of steps that the world has taken. */
  tick(): number;
  /** Steps were owed beyond `maxCatchUpSteps`, and will never run. */
  onDrop(steps: number): void;
}

/** Where a world that runs in real time is. */
export interface WorldPosition {
  /** With a fraction, for the time toward its next step. */
  readonly tick: number;
  readonly hz: number;
}

/** Decides when a room's world is stepped, and when its frames go out. */
export class Pacemaker {
  readonly stepTimes = new StepTimes();
  /** Counts the broadcasts that have begun. */
  broadcasts = 0;
  /** While it runs in real time: its rate, and the time for which its last step was due. */
  private running: { readonly hz: number; steppedAtMs: number } | undefined;
  private cancelStep: (() => void) | undefined;
  private cancelFrame: (() => void) | undefined;
  private secondsSinceFrame = Infinity;
  private frameAtMs = -Infinity;
  private framesAreFrequent = false;
  private frameRequested = false;
  private isBroadcasting = false;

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
    const running = { hz, steppedAtMs: lastMs };
    this.running = running;
    const wake = (): void => {
      const nowMs = this.scheduler.now();
      const { dropped } = loop.advance(Math.max(0, nowMs - lastMs) / 1000, (seconds) => this.step(seconds));
      if (dropped > 0) this.target.onDrop(dropped);
      lastMs = nowMs;
      running.steppedAtMs = nowMs - (loop.alpha() * 1000) / hz;
      this.stepTimes.note(running.steppedAtMs, this.target.tick());
      if (this.isFrameDue() && this.framesAreFrequent) this.broadcast();
      else if (this.isFrameDue()) this.requestFrame();
      const delayMs = ((1 - loop.alpha()) * 1000) / hz - (this.scheduler.now() - nowMs);
      if (this.cancelStep) this.cancelStep = this.scheduler.after(Math.max(0, Math.ceil(delayMs)), wake);
    };
    this.framesAreFrequent = 1000 / Math.min(hz, frameHz) <= LONGEST_WAIT_MS;
    this.cancelStep = this.scheduler.after(1000 / hz, wake);
  }

  /** Undefined unless it runs in real time. */
  position(): WorldPosition | undefined {
    if (!this.running) return undefined;
    const { hz, steppedAtMs } = this.running;
    const owed = ((this.scheduler.now() - steppedAtMs) * hz) / 1000;
    return { tick: this.target.tick() + Math.min(owed, this.pace.maxCatchUpSteps ?? DEFAULT_CATCH_UP_STEPS), hz };
  }

  stop(): void {
    this.running = undefined;
    this.cancelStep?.();
    this.cancelFrame?.();
    this.cancelStep = this.cancelFrame = undefined;
    this.framesAreFrequent = false;
  }

  /** Steps by hand. If it is too soon for a frame, one follows when it is due even if no other step does. */
  advance(seconds: number): void {
    this.step(seconds);
    this.stepTimes.note(this.scheduler.now(), this.target.tick());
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
    // A sink has stepped the world by hand. New frames would take the place of those that have not gone out yet.
    if (this.isBroadcasting) {
      this.frameLater();
      return;
    }
    this.cancelFrame?.();
    this.cancelFrame = undefined;
    this.secondsSinceFrame = 0;
    this.frameAtMs = this.scheduler.now();
    this.broadcasts++;
    this.isBroadcasting = true;
    try {
      this.target.broadcast();
    } finally {
      this.isBroadcasting = false;
    }
  }
}
