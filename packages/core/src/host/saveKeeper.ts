import type { Scheduler } from "../base/scheduler.js";
import type { HostedWorld } from "./hostedWorld.js";

const RETRY_DELAYS_MS = [50, 250, 1000];

/** Decides when a room's world is saved, tries a failed save again, and says when one has failed for good. */
export class SaveKeeper {
  private cancelTimer: (() => void) | undefined;
  private recovery: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly world: Pick<HostedWorld, "save" | "pace">,
    private readonly scheduler: Scheduler,
    private readonly onLost: (error: unknown) => void,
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
    while (!this.stopped) {
      if (this.recovery) {
        await this.recovery;
        continue;
      }
      try {
        await this.world.save();
        return true;
      } catch (error) {
        this.recovery ??= this.recover(error);
      }
    }
    return false;
  }

  stop(): void {
    this.stopped = true;
    this.cancelTimer?.();
  }

  private async recover(first: unknown): Promise<void> {
    for (const delayMs of RETRY_DELAYS_MS) {
      await new Promise<void>((resolve) => this.scheduler.after(delayMs, resolve));
      if (this.stopped) return;
      try {
        await this.world.save();
        this.recovery = undefined;
        return;
      } catch {
        // The first failure names the cause. Later ones tend to say only that the store refuses more writes.
      }
    }
    this.stop();
    this.onLost(first);
  }
}
