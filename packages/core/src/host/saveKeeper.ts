import type { Scheduler } from "../base/scheduler.js";
import type { HostedWorld } from "./hostedWorld.js";

const RETRY_DELAYS_MS = [50, 250, 1000];

/** What a save keeper tells its room. */
export interface SaveEvents {
  /** The first failure of a run of them, which names the cause. Later ones tend to say only that the store refuses. */
  onFailure(error: unknown): void;
  /** Every retry has failed too. */
  onLost(): void;
}

/** Decides when a room's world is saved, tries a failed save again, and says when one has failed for good. */
export class SaveKeeper {
  private cancelTimer: (() => void) | undefined;
  /** The next attempt after a failure. It has not begun, so it will cover all who wait for it. */
  private retry: Promise<boolean> | undefined;
  private cancelRetry: (() => void) | undefined;
  private failures = 0;
  private stopped = false;

  constructor(
    private readonly world: Pick<HostedWorld, "save" | "pace">,
    private readonly scheduler: Scheduler,
    private readonly events: SaveEvents,
  ) {}

  /** Notes a change that nobody waits for. It is stored within the world's interval. */
  soon(): void {
    if (this.stopped) return;
    this.cancelTimer ??= this.scheduler.after(this.world.pace.saveIntervalMs, () => {
      this.cancelTimer = undefined;
      void this.now();
    });
  }

  /** Resolves with true once all that is committed is stored, or with false if it never will be. */
  async now(): Promise<boolean> {
    if (this.stopped) return false;
    if (this.retry) return this.retry;
    try {
      await this.world.save();
      this.failures = 0;
      return true;
    } catch (error) {
      return this.retry ?? this.tryAgain(error);
    }
  }

  stop(): void {
    this.stopped = true;
    this.cancelTimer?.();
    this.cancelRetry?.();
  }

  private tryAgain(error: unknown): Promise<boolean> | false {
    if (this.stopped) return false;
    if (this.failures === RETRY_DELAYS_MS.length) {
      this.stop();
      this.events.onLost();
      return false;
    }
    this.retry = new Promise((resolve) => {
      const cancel = this.scheduler.after(RETRY_DELAYS_MS[this.failures], () => {
        this.retry = this.cancelRetry = undefined;
        resolve(this.now());
      });
      this.cancelRetry = () => {
        cancel();
        resolve(false);
      };
    });
    if (this.failures++ === 0) this.events.onFailure(error);
    return this.retry;
  }
}
