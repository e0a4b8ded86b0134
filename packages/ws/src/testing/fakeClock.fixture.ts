import { setImmediate } from "node:timers/promises";

/** A `Scheduler` whose time moves only when told to. Promises settle between its timers, as they do in real time. */
export function fakeClock() {
  const timers = new Set();
  let nowMs = 0;

  async function fireNext(limitMs) {
    let first: { atMs: number; run(): void } | undefined;
    for (const timer of timers) if (timer.atMs <= limitMs && timer.atMs < (first?.atMs ?? Infinity)) first = timer;
    if (!first) return false;
    timers.delete(first);
    nowMs = Math.max(nowMs, first.atMs);
    first.run();
    await setImmediate();
    return true;
  }

  return {
    now: () => nowMs,
    after(delayMs, run) {
      const timer = { atMs: nowMs + delayMs, run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    timerCount: () => timers.size,
    async advance(ms) {
      const endMs = nowMs + ms;
      await setImmediate();
      while (await fireNext(endMs));
      nowMs = endMs;
    },
    /** Lets time pass with no timer firing, as in a process that is blocked. */
    stall(ms) {
      nowMs += ms;
    },
    /** Advances until a condition holds. */
    async until(holds) {
      const endMs = nowMs + 120_000;
      await setImmediate();
      while (!holds()) if (!(await fireNext(endMs))) throw new Error(`This never came true: ${holds}`);
    },
    /** Advances until a promise settles, and gives its result. */
    async wait(promise) {
      let settled = false;
      void Promise.allSettled([promise]).then(() => {
        settled = true;
      });
      await this.until(() => settled);
      return promise;
    },
  };
}
