import { type Outcome, refuse } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import { formatOperationId, OP_LEDGER_LIMIT, parseOperationId } from "../operationLedger.js";
import type { CommandRateLimit } from "../rateWindow.js";
import { CommandPacer } from "./commandPacer.js";

const MAX_QUEUED = 100_000;

/** Sends one operation, and calls `settle` if its answer comes. */
export type OperationSender<T> = (opId: string, payload: T, settle: (outcome: Outcome) => void) => void;

interface Operation<T> {
  readonly payload: T;
  readonly submittedAtMs: number;
  mayHaveApplied: boolean;
  settle(outcome: Outcome): void;
}

/** The client's half of applying each command once: it numbers them, and sends each again until it has its answer. */
export class OperationQueue<T> {
  /** The highest number that has ever been sent. */
  sent = 0;
  private readonly pending = new Map<number, Operation<T>>();
  private numbered = 0;
  /** No lower number is pending. */
  private oldest = 1;
  /** The next number to send on this connection. */
  private next = 1;
  private send: OperationSender<T> | undefined;
  private pacer: CommandPacer | undefined;
  /** Set while the host says that its store is down. */
  private outage: { readonly timeoutMs: number; cancelTimer?(): void } | undefined;
  private closed = false;

  constructor(
    readonly client: string,
    private readonly scheduler: Scheduler,
    private readonly timeoutMs: number,
  ) {}

  /** Resolves with the host's answer. If there will be none, the reason is `outcome-unknown` if it may have applied. */
  submit(payload: T): Promise<Outcome> {
    if (this.closed) return Promise.resolve(refuse("closed"));
    if (this.pending.size >= MAX_QUEUED) return Promise.resolve(refuse("too-many-pending"));
    return new Promise((resolve) => {
      const seq = ++this.numbered;
      const cancel = this.scheduler.after(this.timeoutMs, () => this.giveUp(seq, "timed-out"));
      const settle = (outcome: Outcome): void => {
        if (!this.pending.delete(seq)) return;
        cancel();
        if (seq < this.next) this.pacer?.noteAnswer();
        resolve(outcome);
        this.pump();
      };
      this.pending.set(seq, { payload, settle, submittedAtMs: this.scheduler.now(), mayHaveApplied: false });
      this.expire();
      this.pump();
    });
  }

  /** Sends all that is pending on a new connection, in order, and no faster than its host's `limit`. */
  resume(send: OperationSender<T>, limit?: CommandRateLimit): void {
    this.endOutage();
    this.pause();
    this.pacer = new CommandPacer(limit, this.scheduler, () => this.pump());
    this.send = send;
    this.next = this.oldest;
    this.pump();
  }

  pause(): void {
    this.send = undefined;
    this.pacer?.stop();
  }

  /** Takes the host's word that an operation which was sent has never run. */
  noteUnapplied(opId: string): void {
    const operation = this.pending.get(parseOperationId(opId).seq);
    if (operation) operation.mayHaveApplied = false;
  }

  /** Pauses because the host's store is down. Until `resume`, no operation waits longer than `timeoutMs` in all. */
  pauseForStore(timeoutMs: number): void {
    this.pause();
    this.outage ??= { timeoutMs };
    this.expire();
  }

  close(): void {
    this.closed = true;
    this.endOutage();
    this.pause();
    for (const seq of this.pending.keys()) this.giveUp(seq, "closed");
  }

  private expire(): void {
    const { outage, scheduler } = this;
    if (!outage) return;
    outage.cancelTimer?.();
    for (const [seq, { submittedAtMs }] of this.pending) {
      const leftMs = submittedAtMs + outage.timeoutMs - scheduler.now();
      if (leftMs > 0) {
        outage.cancelTimer = scheduler.after(Math.ceil(leftMs), () => this.expire());
        return;
      }
      this.giveUp(seq, "store-unavailable");
    }
  }

  private endOutage(): void {
    this.outage?.cancelTimer?.();
    this.outage = undefined;
  }

  private giveUp(seq: number, reasonIfUnapplied: string): void {
    const operation = this.pending.get(seq);
    operation?.settle(refuse(operation.mayHaveApplied ? "outcome-unknown" : reasonIfUnapplied));
  }

  private pump(): void {
    while (this.oldest <= this.numbered && !this.pending.has(this.oldest)) this.oldest++;
    while (this.send && this.next <= this.numbered && this.next < this.oldest + OP_LEDGER_LIMIT) {
      const seq = this.next;
      const operation = this.pending.get(seq);
      if (operation && !this.pacer?.take()) return;
      this.next++;
      if (!operation) continue;
      operation.mayHaveApplied = true;
      this.sent = Math.max(this.sent, seq);
      this.send(formatOperationId({ client: this.client, seq }), operation.payload, operation.settle);
    }
  }
}
