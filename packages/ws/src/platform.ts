import type { Scheduler } from "@jgengine/core/host";

/** Real time, from the platform's monotonic clock and timers. */
export const realScheduler: Scheduler = {
  now: () => performance.now(),
  after(delayMs, run) {
    const timer = setTimeout(run, delayMs);
    return () => clearTimeout(timer);
  },
};

/** 128 unguessable bits, as hexadecimal digits. It works on pages served over plain HTTP too. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
