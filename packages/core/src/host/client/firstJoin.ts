import type { HostLink } from "./hostLink.js";

/**
 * Decides when a membership that has never been established gives up: after `rpcTimeoutMs`, or once it has tried each
 * host. A redirection is no try, nor is one made while a dead owner's lease may last.
 */
export class FirstJoin {
  /** Whether the membership has been established, or has ended. */
  isOver = false;
  private failures = 0;
  /** When the lease that stood in the way runs out, if its holder is dead. */
  private leaseEndMs: number | undefined;
  private readonly cancelTimer: () => void;

  constructor({ scheduler, rpcTimeoutMs }: HostLink, onTimeout: () => void) {
    this.cancelTimer = scheduler.after(rpcTimeoutMs, onTimeout);
  }

  finish(): void {
    this.isOver = true;
    this.cancelTimer();
  }

  /** A host has said that another holds the world. Only the first such lease is waited for. */
  noteLease(link: HostLink, leaseMs: number): void {
    if (this.leaseEndMs !== undefined) return;
    this.leaseEndMs = link.scheduler.now() + leaseMs;
    this.failures = 0;
  }

  noteFailure(link: HostLink): void {
    if (this.isCountedTry(link)) this.failures++;
  }

  isLastTry(link: HostLink): boolean {
    return this.isCountedTry(link) && this.failures + 1 >= link.hostCount;
  }

  private isCountedTry(link: HostLink): boolean {
    return !this.isOver && !link.isRedirected && link.triedAtMs >= (this.leaseEndMs ?? -Infinity);
  }
}
