import type { Scheduler } from "../base/scheduler.js";
import type { HostedWorld } from "./hostedWorld.js";
import { StaleWorldError } from "./hostRefusal.js";

/** The last one repeats. */
const RETRY_DELAYS_MS = [50, 250, 500];

/** What a save keeper tells its room. */
export interface SaveEvents {
  onStored?(): void;
  /** The first failure of a run of them, which names the cause. Later ones tend to say only that the store refuses. */
  onFailure(error: unknown): void;
  /** A write has succeeded after a run of failures. */
  onRecover(): void;
  /** A save has taken all the time that it had. The keeper has stopped. */
  onTimeout(): void;
  /** The store will never take what the world holds. The keeper has stopped. */
  onStale(error: StaleWorldError): void;
}

/** One save, and all who wait for it. */
interface Save {
  readonly stored: Promise<boolean>;
  settle(stored: boolean): void;
}

/** Decides when a room's world is saved, and tries a failed save again until `timeoutMs` after it was asked for. */
export class SaveKeeper {
  private underWay: Save | undefined;
  /** It has not begun, so it will cover all who ask now. */
  private next: Save | undefined;
  private cancelTimer: (() => void) | undefined;
  private cancelRetry: (() => void) | undefined;
  private failures = 0;
  private stopped = false;

  constructor(
    private readonly world: Pick<HostedWorld, "save" | "pace">,
    private readonly scheduler: Scheduler,
    private readonly timeoutMs: number,
    private readonly events: SaveEvents,
  ) {}

  /** Whether the last write failed. */
  get isFailing(): boolean {
    return this.failures > 0;
  }

  /** Notes a change that nobody waits for. It is stored within the world's interval. */
  soon(): void {
    if (this.stopped) return;
    this.cancelTimer ??= this.scheduler.after(this.world.pace.saveIntervalMs, () => {
      this.cancelTimer = undefined;
      void this.now();
    });
  }

  /** Resolves with true once all that is committed is stored, or with false when it stops waiting for that. */
  now(): Promise<boolean> {
    if (this.stopped) return Promise.resolve(false);
    this.next ??= this.createSave();
    const { stored } = this.next;
    this.beginNext();
    return stored;
  }

  /** Like `now`, but it also waits for the saves that others ask for meanwhile, so that stopping fails none of them. */
  async last(): Promise<boolean> {
    let stored = await this.now();
    while (stored && this.underWay) stored = await this.underWay.stored;
    return stored;
  }

  stop(): void {
    this.stopped = true;
    this.cancelTimer?.();
    this.cancelRetry?.();
    this.underWay?.settle(false);
    this.next?.settle(false);
  }

  private createSave(): Save {
    let resolve: (stored: boolean) => void;
    const stored = new Promise<boolean>((settle) => {
      resolve = settle;
    });
    const cancelDeadline = this.scheduler.after(this.timeoutMs, () => {
      this.stop();
      this.events.onTimeout();
    });
    return {
      stored,
      settle(isStored) {
        cancelDeadline();
        resolve(isStored);
      },
    };
  }

  private beginNext(): void {
    if (this.underWay || !this.next) return;
    this.underWay = this.next;
    this.next = undefined;
    void this.write(this.underWay);
  }

  private async write(save: Save): Promise<void> {
    try {
      await this.world.save();
    } catch (error) {
      if (this.stopped) return;
      if (error instanceof StaleWorldError) {
        this.stop();
        return this.events.onStale(error);
      }
      const delayMs = RETRY_DELAYS_MS[Math.min(this.failures, RETRY_DELAYS_MS.length - 1)];
      this.cancelRetry = this.scheduler.after(delayMs, () => void this.write(save));
      if (this.failures++ === 0) this.events.onFailure(error);
      return;
    }
    if (this.stopped) return;
    save.settle(true);
    this.events.onStored?.();
    if (this.isFailing) {
      this.failures = 0;
      this.events.onRecover();
    }
    this.underWay = undefined;
    this.beginNext();
  }
}
