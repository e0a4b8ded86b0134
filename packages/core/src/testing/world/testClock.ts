import { checkNumber } from "../../base/checkOptions.js";
import { afterPromises } from "../../base/platformDefaults.js";
import type { Scheduler } from "../../base/scheduler.js";

/**
 * A scheduler whose time moves only while someone waits on it. Promises settle between its timers, as they do in real
 * time. Waits may overlap. If a timer throws, every wait rejects with its error.
 */
export interface TestClock extends Scheduler {
  /** Lets `ms` pass. */
  advance(ms: number): Promise<void>;
  /** Lets time pass until a condition holds, and rejects if that takes over `limitMs`, which defaults to 120,000. */
  until(holds: () => unknown, limitMs?: number): Promise<void>;
  /** Lets time pass until a promise settles, and settles as it did. It has the limit of `until`. */
  wait<T>(promise: T, limitMs?: number): Promise<Awaited<T>>;
  /** Lets `ms` pass at once with no timer firing, as if every process were blocked. */
  stall(ms: number): void;
  /** How many timers have neither fired nor been cancelled. */
  timerCount(): number;
}

interface Timer {
  readonly atMs: number;
  run(): void;
}

interface Waiter {
  readonly endMs: number;
  holds(): unknown;
  /** Told whether the condition came to hold before the end. */
  finish(held: boolean): void;
  reject(error: unknown): void;
}

const DEFAULT_LIMIT_MS = 120_000;

/** Makes a clock that stands at 0. */
export function createTestClock(): TestClock {
  /** The next to fire is last. Of those due together, that is the one which was set first. */
  const timers: Timer[] = [];
  const waiters = new Set<Waiter>();
  let nowMs = 0;
  let isTurning = false;

  /** The index of the first timer that is due by `atMs`. */
  function indexAt(atMs: number): number {
    let [low, high] = [0, timers.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (timers[middle].atMs > atMs) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Ends one wait or fires one timer, so that whatever follows from it happens before time moves on. */
  function doNext(): void {
    let first: Waiter | undefined;
    for (const waiter of waiters) {
      if (waiter.holds()) {
        waiter.finish(true);
        return;
      }
      if (!first || waiter.endMs < first.endMs) first = waiter;
    }
    if (!first) return;
    const timer = (timers.at(-1)?.atMs ?? Infinity) <= first.endMs ? timers.pop() : undefined;
    nowMs = Math.max(nowMs, timer?.atMs ?? first.endMs);
    if (timer) timer.run();
    else first.finish(false);
  }

  function turn(): void {
    try {
      doNext();
    } catch (error) {
      for (const waiter of waiters) waiter.reject(error);
      waiters.clear();
    }
    isTurning = waiters.size > 0;
    if (isTurning) afterPromises(turn);
  }

  function pass(ms: number, holds: () => unknown): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const finish = (held: boolean): void => {
        waiters.delete(waiter);
        resolve(held);
      };
      const waiter = { endMs: nowMs + checkNumber("The milliseconds to wait", ms, 0), holds, finish, reject };
      waiters.add(waiter);
      if (!isTurning) afterPromises(turn);
      isTurning = true;
    });
  }

  return {
    now: () => nowMs,
    after(delayMs, run) {
      const timer = { atMs: nowMs + Math.max(delayMs, 0), run };
      timers.splice(indexAt(timer.atMs), 0, timer);
      return () => {
        const index = timers.indexOf(timer, indexAt(timer.atMs));
        if (index >= 0) timers.splice(index, 1);
      };
    },
    advance: async (ms) => void (await pass(ms, () => false)),
    async until(holds, limitMs = DEFAULT_LIMIT_MS) {
      if (!(await pass(limitMs, holds))) throw new Error(`This did not come true in ${limitMs} simulated ms: ${holds}`);
    },
    async wait<T>(promise: T, limitMs = DEFAULT_LIMIT_MS): Promise<Awaited<T>> {
      let isSettled = false;
      void Promise.allSettled([promise]).then(() => {
        isSettled = true;
      });
      if (await pass(limitMs, () => isSettled)) return await promise;
      throw new Error(`The promise did not settle in ${limitMs} simulated ms.`);
    },
    stall(ms) {
      nowMs += checkNumber("The milliseconds to stall", ms, 0);
    },
    timerCount: () => timers.length,
  };
}
