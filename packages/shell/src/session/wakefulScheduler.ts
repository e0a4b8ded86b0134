import type { Scheduler } from "@jgengine/core/host";

const PULSE = "setInterval(() => postMessage(0), 8)";

/**
 * Real time that goes on in a hidden tab, whose own timers fire once a second at best. A worker's are not slowed, so
 * while the page is hidden one wakes the timers that are due. Where workers are forbidden, it is plain `setTimeout`.
 */
export function wakefulScheduler(): Scheduler & { dispose(): void } {
  const timers = new Map<() => void, number>();
  const script = URL.createObjectURL(new Blob([PULSE], { type: "text/javascript" }));
  let worker: Worker | undefined;

  function follow(): void {
    worker?.terminate();
    worker = document.hidden ? new Worker(script) : undefined;
    worker?.addEventListener("message", () => {
      for (const [fire, dueMs] of [...timers]) if (dueMs <= performance.now() && timers.has(fire)) fire();
    });
  }

  document.addEventListener("visibilitychange", follow);
  follow();
  return {
    now: () => performance.now(),
    after(delayMs, run) {
      const cancel = (): void => {
        clearTimeout(timer);
        timers.delete(fire);
      };
      const fire = (): void => {
        cancel();
        run();
      };
      const timer = setTimeout(fire, delayMs);
      timers.set(fire, performance.now() + delayMs);
      return cancel;
    },
    dispose() {
      document.removeEventListener("visibilitychange", follow);
      worker?.terminate();
      URL.revokeObjectURL(script);
    },
  };
}
