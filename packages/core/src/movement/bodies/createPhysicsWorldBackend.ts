import { checkCallback, checkOptions } from "../../base/checkOptions.js";
import type { ErrorReporter } from "../../base/errors.js";
import { printError } from "../../base/platformDefaults.js";
import type { PhysicsBackend, PhysicsCapabilities } from "../../physics/backendTypes.js";
import { type Approximation, createWorldSolver } from "../../physics/solver/worldSolver.js";
import { createPhysicsBackend } from "./createPhysicsBackend.js";

/** Options of `createPhysicsWorldBackend`. */
export interface PhysicsWorldBackendOptions {
  /** Told once of each thing that is asked for and only approximated. Defaults to the console. */
  readonly onWarning?: (message: string) => void;
  /** Takes what a contact listener threw. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

const CAPABILITIES: PhysicsCapabilities = Object.freeze({
  rotation: false,
  dynamicShapes: Object.freeze(["box", "sphere", "capsule", "convex"] as const),
  joints: Object.freeze(["fixed", "slider", "rope", "spring"] as const),
  ccd: true,
  deterministic: true,
});

const WARNINGS: Readonly<Record<Approximation, string>> = {
  rotation: "Dynamic bodies slide, and never roll or tip over. Give them lockRotation: true if that is what you want",
  spin: "Torques and angular velocities do not turn dynamic bodies, and a push at a point acts at the centre",
  ball: "A ball joint holds as a fixed one does. A rope can swing",
  hinge: "A hinge holds as a fixed joint does",
};

/**
 * A physics backend that needs no dependency and gives the same bits on every engine. Its queries and contacts are
 * exact for every shape, but its dynamic bodies keep the rotation that they are given.
 * @capability Deterministic physics without a dependency
 * @capability Cast rays and shapes against boxes, meshes and terrain
 */
export function createPhysicsWorldBackend(options: PhysicsWorldBackendOptions = {}): PhysicsBackend {
  checkOptions("createPhysicsWorldBackend", options, ["onWarning", "onError"]);
  const onWarning = checkCallback("onWarning", options.onWarning ?? ((message) => printError(`[jgengine] ${message}`)));
  const warned = new Set<Approximation>();
  const warn = (what: Approximation): void => {
    if (warned.has(what)) return;
    warned.add(what);
    onWarning(`createPhysicsWorldBackend: ${WARNINGS[what]}. For bodies that turn, use @jgengine/rapier.`);
  };
  return createPhysicsBackend({
    name: "physics-world",
    capabilities: CAPABILITIES,
    createSolver: () => createWorldSolver(warn),
    onError: options.onError,
  });
}
