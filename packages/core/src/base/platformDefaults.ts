// All that core knows of the platform. Each is only the default of an argument, and no step ever reads one.

import type { Scheduler } from "./scheduler.js";

const platform = globalThis as unknown as {
  console: { error(...parts: unknown[]): void };
  setTimeout(run: () => void, delayMs: number): unknown;
  clearTimeout(timer: unknown): void;
  crypto: { getRandomValues(words: Uint32Array): Uint32Array };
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
