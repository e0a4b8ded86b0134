import { checkNumber, checkOptions, MAX_DELAY_MS } from "@jgengine/core/host";

/** Options of `sqlWorldStore` and `sqlWorldPersistence`. */
export interface SqlWorldOptions {
  /** How long a world stays with an owner that has gone silent, by the database's clock. 10,000 by default, 50 at least. */
  readonly leaseMs?: number;
}

/** Checks the options that were passed to the function named `caller`, and gives the length of a lease. */
export function readLeaseMs(caller: string, options: SqlWorldOptions): number {
  checkOptions(caller, options, ["leaseMs"]);
  const { leaseMs = 10_000 } = options;
  return checkNumber("leaseMs", leaseMs, 50, MAX_DELAY_MS);
}
