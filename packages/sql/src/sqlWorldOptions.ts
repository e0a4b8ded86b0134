import { checkNumber, checkOptions, MAX_DELAY_MS } from "@jgengine/core/internal";

/** How long a statement may take unless an option says otherwise. */
export const DEFAULT_TIMEOUT_MS = 30_000;

/** Options of `sqlWorldStore`, `sqlWorldPersistence` and `sqlPersistence`. */
export interface SqlWorldOptions {
  /** How long a world stays with an owner that has gone silent, by the database's clock. 10,000 by default, 50 at least. */
  readonly leaseMs?: number;
  /** How long a call waits for the database before it rejects, with its outcome unknown. 30,000 by default. */
  readonly timeoutMs?: number;
}

/** Checks the options that were passed to the function named `caller`, and fills in the defaults. */
export function readOptions(caller: string, options: SqlWorldOptions): Required<SqlWorldOptions> {
  checkOptions(caller, options, ["leaseMs", "timeoutMs"]);
  const { leaseMs = 10_000, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  return {
    leaseMs: checkNumber("leaseMs", leaseMs, 50, MAX_DELAY_MS),
    timeoutMs: checkNumber("timeoutMs", timeoutMs, 1, MAX_DELAY_MS),
  };
}
