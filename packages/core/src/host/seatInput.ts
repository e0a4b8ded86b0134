import type { Scheduler } from "../base/scheduler.js";
import { type InputFrame, NEUTRAL_INPUT } from "../input/inputFrame.js";
import type { LiveParts } from "./hostedWorld.js";

/** Input that is not repeated within this time is let go of. Clients repeat theirs four times as often. */
export const INPUT_EXPIRY_MS = 1000;

/** The way from one seat's input messages into its world. */
export class SeatInput {
  private last = NEUTRAL_INPUT;
  private heardAtMs = 0;
  /** The length of the steps since then. Infinity once there is nothing left to expire. */
  private steppedMs = Infinity;

  constructor(
    private readonly world: LiveParts,
    private readonly userId: string,
    private readonly scheduler: Scheduler,
  ) {}

  /** The actions that a frame newly presses, and that run commands. */
  pressesOf(frame: InputFrame): string[] {
    return frame.held === this.last.held ? [] : frame.held.filter((action) => this.isPress(action));
  }

  /**
   * A press that would run a command counts as not made unless `mayRun` allows it. Gives whether there is newly
   * something to expire.
   */
  take(frame: InputFrame, mayRun: (command: string) => boolean): boolean {
    const wasIdle = this.steppedMs === Infinity;
    const held =
      frame.held === this.last.held
        ? frame.held
        : frame.held.filter((action) => !this.isPress(action) || mayRun(action));
    this.last = held.length === frame.held.length ? frame : { ...frame, held };
    this.heardAtMs = this.scheduler.now();
    this.steppedMs = held.length > 0 || frame.axes ? 0 : Infinity;
    this.world.input(this.userId, this.last);
    return wasIdle && this.steppedMs === 0;
  }

  /**
   * Call before each step. Both real time and steps must have passed: a host that stalls has not had the chance to
   * read its messages, and one that is stepped by hand may outrun them. Gives whether nothing is left to expire.
   */
  expire(seconds: number): boolean {
    if (this.steppedMs === Infinity) return true;
    this.steppedMs += seconds * 1000;
    if (this.steppedMs <= INPUT_EXPIRY_MS || this.scheduler.now() - this.heardAtMs <= INPUT_EXPIRY_MS) return false;
    this.last = NEUTRAL_INPUT;
    this.steppedMs = Infinity;
    this.world.input(this.userId, null);
    // A listener of the world may have given new input.
    return this.steppedMs === Infinity;
  }

  private isPress(action: string): boolean {
    return !this.last.held.includes(action) && this.world.runsCommand(action);
  }
}
