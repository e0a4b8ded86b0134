import { type CommandRateLimit, RateWindow } from "../rateWindow.js";

/** A rate limit for each user, which no new connection resets. It forgets users once their calls no longer count. */
export class UserLimiter {
  /** In the order of last use. */
  private readonly users = new Map<string, { readonly window: RateWindow; readonly usedAtMs: number }>();

  constructor(private readonly limit: CommandRateLimit) {}

  allow(userId: string, nowMs: number): boolean {
    const { users, limit } = this;
    for (const [id, { usedAtMs }] of users) {
      if (usedAtMs > nowMs - limit.perMs) break;
      users.delete(id);
    }
    const window = users.get(userId)?.window ?? new RateWindow(limit);
    users.delete(userId);
    users.set(userId, { window, usedAtMs: nowMs });
    return window.allow(nowMs);
  }
}
