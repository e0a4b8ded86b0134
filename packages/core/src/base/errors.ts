import { printError } from "./platformDefaults.js";

/** Takes a failure that the world survived. `source` says what failed, such as `command "grab"`. */
export type ErrorReporter = (error: unknown, source: string) => void;

const MAX_SOURCES = 1000;

/** The reporter for callers who give none. A source that keeps failing is printed at its 1st, 2nd, 4th… failure. */
export function createConsoleReporter(): ErrorReporter {
  return createSparseReporter((error, source, count) =>
    printError(`[jgengine] ${source} failed${count > 1 ? ` (${count} times)` : ""}:`, error),
  );
}

/** Passes on the 1st, 2nd, 4th… failure of each source, with the count so far. */
export function createSparseReporter(report: (error: unknown, source: string, count: number) => void): ErrorReporter {
  const counts = new Map<string, number>();
  return (error, source) => {
    const count = (counts.get(source) ?? 0) + 1;
    if (counts.size >= MAX_SOURCES) counts.clear();
    counts.set(source, count);
    if ((count & (count - 1)) === 0) report(error, source, count);
  };
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  // Node gives no message of its own when each address of a host has refused.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join("; ");
  return error instanceof Error ? error.message : String(error);
}

/** Throws if a game's callback turned out to be async: what it wrote after an `await` would escape its transaction. */
export function requireSync(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => {});
  throw new TypeError("It returned a promise, but game code must be synchronous. Use ctx.time.schedule to act later.");
}
