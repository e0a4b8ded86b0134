/** Timers that run only when a test says so. */
export function manualTimers() {
  const waiting = new Set();
  return {
    after(delayMs, run) {
      const timer = { delayMs, run };
      waiting.add(timer);
      return () => waiting.delete(timer);
    },
    delays: () => [...waiting].map(({ delayMs }) => delayMs),
    fire() {
      for (const timer of [...waiting]) waiting.delete(timer) && timer.run();
    },
  };
}
