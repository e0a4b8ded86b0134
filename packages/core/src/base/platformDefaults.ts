// All that core knows of the platform. Each is only the default of an argument, and no step ever reads one.

import type { Scheduler } from "./scheduler.js";

declare const globalThis: {
  console: { error(...parts: unknown[]): void };
  setTimeout(run: () => void, delayMs: number): unknown;
  clearTimeout(timer: unknown): void;
  localStorage?: unknown;
  indexedDB?: unknown;
};

/** Prints to the error console. */
export function printError(...parts: unknown[]): void {
  globalThis.console.error(...parts);
}

/** The platform's timers. */
export const platformTimers: Pick<Scheduler, "after"> = {
  after(delayMs, run) {
    const timer = globalThis.setTimeout(run, delayMs);
    return () => globalThis.clearTimeout(timer);
  },
};

/** One of a browser's stores. It throws where there is none, or where the user has blocked it. */
export function browserStorage<T>(name: "localStorage" | "indexedDB"): T {
  const storage = globalThis[name];
  if (!storage) throw new Error(`There is no ${name} here. Give another backend, such as memorySaveBackend().`);
  return storage as T;
}
