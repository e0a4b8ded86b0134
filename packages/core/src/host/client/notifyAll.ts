import type { ErrorReporter } from "../../base/errors.js";

/** Calls each listener that is there now. One that throws is reported, and stops neither the others nor the link. */
export function notifyAll<T>(listeners: Iterable<(value: T) => void>, value: T, onError: ErrorReporter): void {
  for (const listener of [...listeners]) {
    try {
      listener(value);
    } catch (error) {
      onError(error, "a listener");
    }
  }
}
