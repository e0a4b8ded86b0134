import { checkNumber, checkOptions } from "../base/checkOptions.js";

/** At most `count` in any `perMs` milliseconds. */
export type CommandRateLimit = { readonly count: number; readonly perMs: number };

/** Throws if a limit is malformed. */
export function checkRateLimit(name: string, limit: CommandRateLimit): CommandRateLimit {
  checkOptions(name, limit, ["count", "perMs"]);
  checkNumber(`${name}.count`, limit.count, 0);
  checkNumber(`${name}.perMs`, limit.perMs, 1);
  return limit;
}

/** A sliding window. It keeps the times of the calls that it allowed, and only while they count. */
export class RateWindow {
  private readonly times: number[] = [];
  private first = 0;

  constructor(private readonly limit: CommandRateLimit) {}

  allow(nowMs: number): boolean {
    const { times } = this;
    while (this.first < times.length && times[this.first] <= nowMs - this.limit.perMs) this.first++;
    if (this.first > 16 && 2 * this.first > times.length) {
      times.splice(0, this.first);
      this.first = 0;
    }
    if (times.length - this.first + 1 > this.limit.count) return false;
    times.push(nowMs);
    return true;
  }
}
