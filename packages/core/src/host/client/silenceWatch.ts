import type { Scheduler } from "../../base/scheduler.js";

const SLOWEST_BEAT_MS = 5000;
const FASTEST_BEAT_MS = 50;
const BEATS_PER_LEASE = 4;

/**
 * Notices a host that has gone silent: after 10 to 15 s, or once its lease has surely run out, if that is sooner. Beats
 * are counted rather than timed, so a hidden tab whose timers crawl does not take its host for dead.
 */
export class SilenceWatch {
  private leaseMs = Infinity;
  private silentBeats = 0;
  /** Doubles with each connection that times out before it has proved good, so that a slow link gets through. */
  private patience = 1;
  private isProven = false;
  /** Set from the host's greeting until the connection has proved good. */
  private awaitsLoad = false;
  private cancelTimer: (() => void) | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly events: { onBeat(): void; onSilence(): void },
  ) {}

  /** Watches a new connection. */
  start(): void {
    this.isProven = false;
    this.awaitsLoad = false;
    this.hear();
    this.wait();
  }

  stop(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }

  hear(): void {
    this.silentBeats = 0;
  }

  /** Says that the host has answered. Loading a world may now block it for longer than a lease, so it gets the full time. */
  expectLoad(): void {
    this.awaitsLoad = true;
    if (this.cancelTimer) this.wait();
  }

  /** Says that the connection has proved good. */
  settle(): void {
    const wasPatient = this.patience > 1 || this.awaitsLoad;
    this.awaitsLoad = false;
    this.isProven = true;
    this.patience = 1;
    if (wasPatient && this.cancelTimer) this.wait();
  }

  /** Takes the length of the hosts' leases, as one of them gave it. */
  setLease(leaseMs: unknown): void {
    if (typeof leaseMs !== "number" || !(leaseMs > 0) || leaseMs === this.leaseMs) return;
    this.leaseMs = leaseMs;
    if (this.cancelTimer) this.wait();
  }

  private wait(): void {
    const leaseBeatMs = Math.max(this.leaseMs / BEATS_PER_LEASE, FASTEST_BEAT_MS) * this.patience;
    const followsLease = !this.awaitsLoad && leaseBeatMs * (BEATS_PER_LEASE + 1) < 3 * SLOWEST_BEAT_MS;
    this.stop();
    this.cancelTimer = this.scheduler.after(followsLease ? leaseBeatMs : SLOWEST_BEAT_MS, () => {
      if (++this.silentBeats < (followsLease ? BEATS_PER_LEASE + 1 : 3)) {
        this.wait();
        this.events.onBeat();
        return;
      }
      if (!this.isProven) this.patience *= 2;
      this.events.onSilence();
    });
  }
}
