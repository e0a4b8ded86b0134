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

  /** Counts one call, unless that would pass the limit. */
  allow(nowMs: number): boolean {
    if (!this.hasRoom(nowMs)) return false;
    this.times.push(nowMs);
    return true;
  }

  /** What `allow` would give. It counts nothing. */
  hasRoom(nowMs: number): boolean {
    const { times } = this;
    while (this.first < times.length && times[this.first] <= nowMs - this.limit.perMs) this.first++;
    if (this.first > 16 && 2 * this.first > times.length) {
      times.splice(0, this.first);
      this.first = 0;
    }
    return times.length - this.first + 1 <= this.limit.count;
  }
}

/** A window for each key, such as a user. It forgets keys once their calls no longer count, and the oldest past `maxKeys`. */
export class KeyedRateWindow {
  /** In the order of last use. */
  private readonly keys = new Map<string, { readonly window: RateWindow; readonly usedAtMs: number }>();

  constructor(
    private readonly limit: CommandRateLimit,
    private readonly maxKeys = Infinity,
  ) {}

  allow(key: string, nowMs: number): boolean {
    const { keys, limit } = this;
    const window = keys.get(key)?.window ?? new RateWindow(limit);
    keys.delete(key);
    for (const [other, { usedAtMs }] of keys) {
      if (usedAtMs > nowMs - limit.perMs && keys.size < this.maxKeys) break;
      keys.delete(other);
    }
    keys.set(key, { window, usedAtMs: nowMs });
    return window.allow(nowMs);
  }

  hasRoom(key: string, nowMs: number): boolean {
    return this.keys.get(key)?.window.hasRoom(nowMs) ?? this.limit.count >= 1;
  }
}
