import { checkOptions } from "../base/checkOptions.js";
import type { HostedWorldStore, SyncHostedWorldStore } from "../persist/worldStore.js";
import { COMMIT_CHECKS } from "./commitChecks.js";
import { DELETION_CHECKS } from "./deletionChecks.js";
import { LEASE_CHECKS } from "./leaseChecks.js";
import { type ConformanceReport, runAndClose, runChecks } from "./runChecks.js";
import { SAVE_CHECKS } from "./saveChecks.js";
import { type PauseStore, StoreTrial } from "./storeTrial.js";

/** Options of `runWorldStoreConformance`. */
export interface WorldStoreConformanceOptions<Store = HostedWorldStore> {
  /**
   * For a store with `claim`: holds back all that it sends to its backend, as if its process were stopped, and gives the
   * function that lets it go on. Without this, the check that a lease runs out is skipped.
   */
  pause?(store: Store): () => void;
}

/**
 * Checks a store against the contract of `HostedWorldStore`, under any test runner or none. It rejects with an error
 * that names every check that failed. `commit` and `claim` are checked if the store has them; leases take three times
 * their length in real time, so make them short.
 *
 * `createStore` makes a new store object of the world that has an id, such as `conformance-3`. Every world must be empty
 * at first, and is left behind. A function without a parameter gives a new, empty world each time instead, and the
 * checks that need two stores of one world are skipped.
 * @capability Check a store of my own
 */
export async function runWorldStoreConformance<Store extends HostedWorldStore | SyncHostedWorldStore>(
  createStore: (worldId: string) => Store | Promise<Store>,
  options: WorldStoreConformanceOptions<Store> = {},
): Promise<ConformanceReport> {
  if (typeof createStore !== "function") {
    throw new TypeError("runWorldStoreConformance takes a function that makes a store: (worldId) => store.");
  }
  checkOptions("runWorldStoreConformance", options, ["pause"]);
  const checks = { ...SAVE_CHECKS, ...COMMIT_CHECKS, ...DELETION_CHECKS, ...LEASE_CHECKS };
  return runChecks("The store", checks, (check, index) => {
    const trial = new StoreTrial(createStore, `conformance-${index}`, options.pause as PauseStore | undefined);
    return runAndClose(trial, () => check(trial));
  });
}
