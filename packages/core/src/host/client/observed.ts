import type { ErrorReporter } from "../../base/errors.js";
import { valuesEqual } from "../../codec/plainValue.js";
import { notifyAll } from "./notifyAll.js";

/** Plain data that tells its listeners when it changes. It holds `TFirst` until it is first set. */
export class Observed<T, TFirst = T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(
    public value: T | TFirst,
    private readonly onError: ErrorReporter,
  ) {}

  /** Gives a function that unsubscribes. */
  readonly subscribe = (listener: (value: T) => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  set(next: T): void {
    if (valuesEqual(next, this.value)) return;
    this.value = next;
    notifyAll(this.listeners, next, this.onError);
  }
}
