import { seededRng } from "@jgengine/core";

/** A page's time, which passes only when it is told to. */
export interface HeldTime {
  /** Lets some seconds pass, runs the timers that are then due, and draws one frame. */
  frame(seconds: number): void;
  /** Brings the timers nearer by some seconds, in which there are no frames. */
  skip(seconds: number): void;
  /** Starts `Math.random` over, so that what follows does not depend on the order in which files came. */
  reseed(): void;
}

/** Shorter timeouts are how libraries wait their turn, and stay real. Longer ones hide toasts and the like. */
const LEAST_HELD_MS = 250;

/** Takes over the page's animation frames, `performance.now` and long timeouts, for good. */
export function holdTime(): HeldTime {
  const frames = new Map<number, FrameRequestCallback>();
  const timers = new Map<number, { dueMs: number; run(): void }>();
  const [startTimer, stopTimer] = [setTimeout.bind(window), clearTimeout.bind(window)];
  let nowMs = 0;
  // Real ids are positive.
  let lastId = 0;
  performance.now = () => nowMs;
  Object.assign(window, {
    requestAnimationFrame(callback: FrameRequestCallback): number {
      frames.set(--lastId, callback);
      return lastId;
    },
    cancelAnimationFrame: (id: number) => frames.delete(id),
    setTimeout(callback: (...args: unknown[]) => void, ms = 0, ...args: unknown[]): unknown {
      if (ms < LEAST_HELD_MS) return startTimer(callback, ms, ...args);
      timers.set(--lastId, { dueMs: nowMs + ms, run: () => callback(...args) });
      return lastId;
    },
    clearTimeout: (id: number) => timers.delete(id) || stopTimer(id),
  });
  return {
    frame(seconds) {
      nowMs += 1000 * seconds;
      for (const [id, { dueMs, run }] of [...timers]) if (dueMs <= nowMs && timers.delete(id)) run();
      for (const [id, callback] of [...frames]) if (frames.delete(id)) callback(nowMs);
    },
    skip(seconds) {
      for (const timer of timers.values()) timer.dueMs -= 1000 * seconds;
    },
    reseed() {
      Math.random = seededRng(`capture ${nowMs}`);
    },
  };
}
