import type { Scheduler } from "../../base/scheduler.js";

interface Parcel {
  readonly dueAtMs: number;
  readonly bytes: number;
  deliver(): void;
}

/** How a lane behaves just now. */
export interface LaneRules {
  delayMs(): number;
  /** Call the lane's `wake` when this may have turned false. */
  isBlocked(): boolean;
}

/** One direction of one connection. A parcel that is late holds up those behind it, as in TCP. */
export class Lane {
  /** The size of all that is on its way. */
  bytes = 0;
  private readonly parcels: Parcel[] = [];
  private cancelTimer: (() => void) | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly rules: LaneRules,
  ) {}

  send(deliver: () => void, bytes = 0): void {
    this.parcels.push({ dueAtMs: this.scheduler.now() + this.rules.delayMs(), bytes, deliver });
    this.bytes += bytes;
    this.wake();
  }

  wake(): void {
    const { parcels, scheduler } = this;
    if (this.cancelTimer || parcels.length === 0 || this.rules.isBlocked()) return;
    const { dueAtMs } = parcels[0];
    this.cancelTimer = scheduler.after(Math.max(0, dueAtMs - scheduler.now()), () => this.deliverDue(dueAtMs));
  }

  /** Loses all that is on its way. */
  clear(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    this.parcels.length = this.bytes = 0;
  }

  private deliverDue(dueAtMs: number): void {
    const { parcels, cancelTimer } = this;
    // A timer may fire a hair early.
    const nowMs = Math.max(dueAtMs, this.scheduler.now());
    try {
      while (this.cancelTimer === cancelTimer && parcels[0]?.dueAtMs <= nowMs && !this.rules.isBlocked()) {
        const parcel = parcels.shift() as Parcel;
        this.bytes -= parcel.bytes;
        parcel.deliver();
      }
    } finally {
      // A delivery may have cleared the lane, and set a timer for something new.
      if (this.cancelTimer === cancelTimer) this.cancelTimer = undefined;
      this.wake();
    }
  }
}
