import type { Scheduler } from "../../base/scheduler.js";
import type { JoinCodeLimits } from "./roomRules.js";

/** The wrong codes that a host puts up with, unless it is told otherwise. */
export const DEFAULT_JOIN_CODE_LIMITS: Required<JoinCodeLimits> = {
  user: { count: 10, perMs: 60_000 },
  host: { count: 300, perMs: 60_000 },
};

/** Remembers a host's wrong join codes. It keeps only those that still count, so the host's limit bounds it. */
export class CodeGuesses {
  private readonly limits: Required<JoinCodeLimits>;
  private misses: { readonly userId: string; readonly atMs: number }[] = [];

  constructor(
    { user = DEFAULT_JOIN_CODE_LIMITS.user, host = DEFAULT_JOIN_CODE_LIMITS.host }: JoinCodeLimits = {},
    private readonly scheduler: Scheduler,
  ) {
    this.limits = { user, host };
  }

  /** Whether this user's code may be checked. Check it and note a miss before any `await`, or guesses could race. */
  allows(userId: string): boolean {
    const { user, host } = this.limits;
    const nowMs = this.scheduler.now();
    this.misses = this.misses.filter(({ atMs }) => nowMs - atMs < Math.max(user.perMs, host.perMs));
    const own = this.misses.filter((miss) => miss.userId === userId && nowMs - miss.atMs < user.perMs);
    return own.length < user.count && this.misses.filter(({ atMs }) => nowMs - atMs < host.perMs).length < host.count;
  }

  noteMiss(userId: string): void {
    this.misses.push({ userId, atMs: this.scheduler.now() });
  }
}
