import { checkNumber } from "../../base/checkOptions.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { Platform } from "../../host/platform.js";
import { seededRng } from "../../math/rng.js";

/** The start of 2030, which is what wall clocks show as a test begins. */
const START_OF_TEST_MS = 1_893_456_000_000;

/** The platform of one host or client, whose work can be put off or ended for good. */
export class SimulatedProcess implements Platform {
  readonly scheduler: Scheduler;
  readonly random: () => number;
  isAlive = true;
  private wallOffsetMs = START_OF_TEST_MS;
  private readonly cancels = new Set<() => void>();
  /** Set while it is paused: the work that is due. */
  private due: Set<() => void> | undefined;

  /** Its own monotonic clock is `aheadMs` ahead of `clock`. */
  constructor(
    private readonly clock: Scheduler,
    seed: string,
    aheadMs = 0,
  ) {
    this.random = seededRng(seed);
    this.scheduler = { now: () => clock.now() + aheadMs, after: (delayMs, run) => this.after(delayMs, run) };
  }

  readonly wallClock = (): number => Math.floor(this.clock.now() + this.wallOffsetMs);

  readonly randomId = (): string =>
    Array.from({ length: 32 }, () => Math.floor(this.random() * 16).toString(16)).join("");

  jumpWallClock(ms: number): void {
    this.wallOffsetMs += checkNumber("The milliseconds to jump by", ms);
  }

  /** Does some work now, or when the pause ends, or never if it has been killed. */
  run(work: () => void): void {
    if (this.due) this.due.add(work);
    else if (this.isAlive) work();
  }

  pause(): void {
    this.due ??= new Set();
  }

  /** Does the work that fell due in the pause, in order. */
  resume(): void {
    const { due = [] } = this;
    this.due = undefined;
    for (const work of due) this.run(work);
  }

  kill(): void {
    this.isAlive = false;
    for (const cancel of this.cancels) cancel();
  }

  private after(delayMs: number, run: () => void): () => void {
    if (!this.isAlive) return () => {};
    const fire = (): void => {
      if (this.cancels.delete(cancel)) run();
    };
    const cancelTimer = this.clock.after(delayMs, () => this.run(fire));
    const cancel = (): void => {
      if (this.cancels.delete(cancel)) cancelTimer();
    };
    this.cancels.add(cancel);
    return cancel;
  }
}
