import type { Platform } from "@jgengine/core/host";
import { platformScheduler } from "@jgengine/core/internal";

/** Real time and real chance. */
export const realPlatform: Platform = {
  scheduler: platformScheduler,
  wallClock: () => Date.now(),
  // Unlike `randomUUID`, this works on pages served over plain HTTP.
  randomId: () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(""),
  random: () => Math.random(),
};
