import { checkOptions } from "@jgengine/core/internal";
import {
  createPhysicsBackend,
  type PhysicsBackend,
  type PhysicsBackendOptions,
} from "@jgengine/core/physics/physicsBackend";
import { loadRapier, type RapierBuild } from "./loadRapier.js";
import { RapierSolver } from "./rapierSolver.js";

/** Options of `createRapierBackend`. */
export interface RapierBackendOptions extends Pick<PhysicsBackendOptions, "onError"> {
  /**
   * Another build in place of the standard one: `import("@dimforge/rapier3d-simd-compat")`, which is faster in piles, or
   * `import("@dimforge/rapier3d-deterministic-compat")`.
   */
  readonly rapier?: RapierBuild | Promise<RapierBuild>;
  /** Say so if `rapier` is the deterministic build, which cannot be told from the others. It sets `capabilities`. */
  readonly deterministic?: boolean;
}

/**
 * Loads Rapier, and gives a backend that supports the whole physics interface. It takes memory from its first use until
 * `dispose`.
 * @capability Rigid bodies that tumble and roll, with every kind of joint
 */
export async function createRapierBackend(options: RapierBackendOptions = {}): Promise<PhysicsBackend> {
  checkOptions("createRapierBackend", options, ["rapier", "deterministic", "onError"]);
  const { deterministic = false, onError } = options;
  if (deterministic !== false && (deterministic !== true || options.rapier === undefined)) {
    throw new TypeError("deterministic may only be true, and only with the deterministic build in rapier.");
  }
  const rapier = await loadRapier(options.rapier);
  return createPhysicsBackend({
    name: "rapier",
    capabilities: {
      rotation: true,
      dynamicShapes: ["box", "sphere", "capsule", "convex"],
      joints: ["fixed", "ball", "hinge", "slider", "rope", "spring"],
      ccd: true,
      deterministic,
    },
    createSolver: () => new RapierSolver(rapier),
    onError,
  });
}
