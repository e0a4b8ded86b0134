import type { Scheduler } from "../../base/scheduler.js";
import type { CommandRateLimit } from "../rateWindow.js";

/** Under a limit with a longer window, a prompt refusal serves a player better than a wait. */
const MAX_WINDOW_MS = 10_000;

/**
 * Keeps one connection's commands within its host's limit. A command counts from when it is sent until `perMs` after its
 * answer. The host counted it between those two, so no delay on the way can crowd the host's window.
 */
export class CommandPacer {
  private unanswered = 0;
  /** When each answered command stops counting, in order. Those before `first` have. */
  private readonly endsAtMs: number[] = [];
  private first = 0;
  private cancelTimer: (() => void) | undefined;

  /** `onRoom` is called when a command that was held back may go. */
  constructor(
    private readonly limit: CommandRateLimit | undefined,
    private readonly scheduler: Scheduler,
    private readonly onRoom: () => void,
  ) {
    if (limit && !(limit.count >= 1 && limit.perMs <= MAX_WINDOW_MS)) this.limit = undefined;
  }

  /** Counts one more command, or gives false if it must wait: for `onRoom`, or for an answer. */
  take(): boolean {
    const { limit, endsAtMs, scheduler } = this;
    if (!limit) return true;
    const nowMs = scheduler.now();
    while (this.first < endsAtMs.length && endsAtMs[this.first] <= nowMs) this.first++;
    if (2 * this.first > endsAtMs.length) {
      endsAtMs.splice(0, this.first);
      this.first = 0;
    }
    if (this.unanswered + endsAtMs.length - this.first + 1 <= limit.count) {
      this.unanswered++;
      return true;
    }
    if (this.first < endsAtMs.length) {
      this.cancelTimer ??= scheduler.after(Math.ceil(endsAtMs[this.first] - nowMs), () => {
        this.cancelTimer = undefined;
        this.onRoom();
      });
    }
    return false;
  }

  /** A command that was counted has its answer, or is given up. */
  noteAnswer(): void {
    if (!this.limit) return;
    this.unanswered--;
    this.endsAtMs.push(this.scheduler.now() + this.limit.perMs);
  }

  stop(): void {
    this.cancelTimer?.();
  }
}
