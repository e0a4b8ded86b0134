import type { Scheduler } from "../../base/scheduler.js";
import { KeyedRateWindow, RateWindow } from "../rateWindow.js";
import type { JoinCodeLimits } from "./roomRules.js";

/** The wrong codes that a host puts up with, unless it is told otherwise. */
export const DEFAULT_JOIN_CODE_LIMITS: Required<JoinCodeLimits> = {
  user: { count: 10, perMs: 60_000 },
  host: { count: 300, perMs: 60_000 },
};

/** Counts a host's wrong join codes. It keeps only those that still count, so the host's limit bounds it. */
export class CodeGuesses {
  private readonly byUser: KeyedRateWindow;
  private readonly byAll: RateWindow;

  constructor(
    { user = DEFAULT_JOIN_CODE_LIMITS.user, host = DEFAULT_JOIN_CODE_LIMITS.host }: JoinCodeLimits = {},
    private readonly scheduler: Scheduler,
  ) {
    this.byUser = new KeyedRateWindow(user);
    this.byAll = new RateWindow(host);
  }

  /** Whether this user's code may be checked. Check it and note a miss before any `await`, or guesses could race. */
  allows(userId: string): boolean {
    const nowMs = this.scheduler.now();
    return this.byUser.hasRoom(userId, nowMs) && this.byAll.hasRoom(nowMs);
  }

  noteMiss(userId: string): void {
    const nowMs = this.scheduler.now();
    this.byUser.allow(userId, nowMs);
    this.byAll.allow(nowMs);
  }
}
