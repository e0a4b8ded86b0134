// All that core knows of the platform. Each is the default of an argument or serves a tool, and no step ever reads one.

import type { Scheduler } from "./scheduler.js";

const platform = globalThis as unknown as {
  console: { error(...parts: unknown[]): void };
  setTimeout(run: () => void, delayMs: number): unknown;
  clearTimeout(timer: unknown): void;
  setImmediate?(run: () => void): unknown;
  performance: { now(): number };
  Date: { now(): number };
  crypto: { getRandomValues(words: Uint32Array): Uint32Array };
  fetch: typeof platformFetch;
  localStorage?: unknown;
  indexedDB?: unknown;
};

/** Prints to the error console. */
export function printError(...parts: unknown[]): void {
  platform.console.error(...parts);
}

/** The platform's timers. */
export const platformTimers: Pick<Scheduler, "after"> = {
  after(delayMs, run) {
    const timer = platform.setTimeout(run, delayMs);
    return () => platform.clearTimeout(timer);
  },
};

/** The platform's timers, with its monotonic clock. */
export const platformScheduler: Scheduler = {
  now: () => platform.performance.now(),
  after: (delayMs, run) => platformTimers.after(delayMs, run),
};

/** Milliseconds since 1970. */
export function wallClock(): number {
  return platform.Date.now();
}

/** Calls `run` as soon as every promise that can settle has. */
export function afterPromises(run: () => void): void {
  if (platform.setImmediate) platform.setImmediate(run);
  else platform.setTimeout(run, 0);
}

/** 128 bits that nobody can guess. */
export function secretSeed(): string {
  return platform.crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** One of a browser's stores. It throws where there is none, or where the user has blocked it. */
export function browserStorage<T>(name: "localStorage" | "indexedDB"): T {
  const storage = platform[name];
  if (!storage) throw new Error(`There is no ${name} here. Give another backend, such as memorySaveBackend().`);
  return storage as T;
}

/** The platform's `fetch`, for the tools that talk to a dev server. */
export function platformFetch(
  url: string,
  init?: { method: string; headers: Record<string, string>; body: string | Uint8Array },
): Promise<{ readonly status: number; json(): Promise<unknown> }> {
  return platform.fetch(url, init);
}
