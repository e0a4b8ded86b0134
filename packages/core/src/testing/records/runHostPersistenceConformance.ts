import { checkOptions } from "../../base/checkOptions.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import { type ConformanceReport, runAndClose, runChecks } from "../runChecks.js";
import { CLAIM_CHECKS } from "./claimChecks.js";
import { DELETION_CHECKS } from "./deletionChecks.js";
import { PLAN_CHECKS } from "./planChecks.js";
import { type PausePersistence, RecordsTrial } from "./recordsTrial.js";
import { ROW_CHECKS } from "./rowChecks.js";
import { SOCIAL_CHECKS } from "./socialChecks.js";

/** Options of `runHostPersistenceConformance`. */
export interface HostPersistenceConformanceOptions<Persistence = HostPersistence> {
  /**
   * For a persistence with `claim`: holds back all that it sends to its backend, as if its process were stopped, and
   * gives the function that lets it go on. Without this, the check that a lease runs out is skipped.
   */
  pause?(persistence: Persistence): () => void;
}

/**
 * Checks a persistence against the contract of `HostPersistence`, under any test runner or none. It rejects with an
 * error that names every check that failed. Optional methods are checked if it has them; leases take
 * up to three times their length in real time, so make them short.
 *
 * `createPersistence` makes a new object over the storage that has a name, such as `conformance-3`. All names may lead
 * to one storage. It must be empty at first, and what is written is left behind. With a function that has no
 * parameter, the checks that need two objects over one storage are skipped.
 * @capability Check a HostPersistence of my own
 */
export async function runHostPersistenceConformance<Persistence extends HostPersistence>(
  createPersistence: (name: string) => Persistence | Promise<Persistence>,
  options: HostPersistenceConformanceOptions<Persistence> = {},
): Promise<ConformanceReport> {
  if (typeof createPersistence !== "function") {
    throw new TypeError("runHostPersistenceConformance takes a function that makes one: (name) => persistence.");
  }
  checkOptions("runHostPersistenceConformance", options, ["pause"]);
  const checks = { ...ROW_CHECKS, ...PLAN_CHECKS, ...SOCIAL_CHECKS, ...DELETION_CHECKS, ...CLAIM_CHECKS };
  return runChecks("The persistence", checks, (check, index) => {
    const pause = options.pause as PausePersistence | undefined;
    const trial = new RecordsTrial(createPersistence, `conformance-${index}`, pause);
    return runAndClose(trial, async () => check(await trial.create(), trial));
  });
}
