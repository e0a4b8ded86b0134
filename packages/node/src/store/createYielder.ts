import { setImmediate } from "node:timers/promises";

const SLICE_MS = 2;

/** Awaited between small pieces of long work. It rejects if the work was called off. */
export type Yielder = () => Promise<void>;

/** Creates a yielder that hands the event loop back whenever the work has had it for a slice. */
export function createYielder(signal?: AbortSignal): Yielder {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() >= sliceEnd) {
      await setImmediate();
      sliceEnd = performance.now() + SLICE_MS;
    }
    signal?.throwIfAborted();
  };
}
