import type { Platform } from "@jgengine/core/host";

/** Real time and real chance. */
export const realPlatform: Platform = {
  scheduler: {
    now: () => performance.now(),
    after(delayMs, run) {
      const timer = setTimeout(run, delayMs);
      return () => clearTimeout(timer);
    },
  },
  wallClock: () => Date.now(),
  // Unlike `randomUUID`, this works on pages served over plain HTTP.
  randomId: () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(""),
  random: () => Math.random(),
};
