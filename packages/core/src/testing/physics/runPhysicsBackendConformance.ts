import type { PhysicsBackend } from "../../physics/backendTypes.js";
import { type ConformanceReport, runChecks } from "../runChecks.js";
import { CAPABILITY_CHECKS } from "./capabilityChecks.js";
import { CONTRACT_CHECKS } from "./contractChecks.js";
import { MOTION_CHECKS } from "./motionChecks.js";
import { PhysicsTrial } from "./physicsTrial.js";
import { QUERY_CHECKS } from "./queryChecks.js";
import { SNAPSHOT_CHECKS } from "./snapshotChecks.js";

/**
 * Checks a backend against the contract of `PhysicsBackend`, under any test runner or none. It rejects with an error that
 * names every check that failed. What `capabilities` claims is checked, and the rest is skipped.
 *
 * `createBackend` makes a new, empty backend for each check, which disposes of it. One check throws in a contact
 * listener, so a backend that reports such errors reports one.
 * @capability Check a physics backend of my own
 */
export async function runPhysicsBackendConformance(
  createBackend: () => PhysicsBackend | Promise<PhysicsBackend>,
): Promise<ConformanceReport> {
  if (typeof createBackend !== "function") {
    throw new TypeError("runPhysicsBackendConformance takes a function that makes a backend: () => backend.");
  }
  const checks = { ...CONTRACT_CHECKS, ...QUERY_CHECKS, ...MOTION_CHECKS, ...SNAPSHOT_CHECKS, ...CAPABILITY_CHECKS };
  return runChecks("The backend", checks, async (check) => {
    const trial = new PhysicsTrial(await createBackend());
    try {
      check(trial);
    } finally {
      trial.dispose();
    }
  });
}
