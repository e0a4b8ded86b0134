import type { PhysicsBackend } from "../../physics/backendTypes.js";
import { type PhysicsBackendOptions, wrapSolver } from "../../physics/wrapSolver.js";
import { bindPhysics } from "./bindPhysics.js";
import { BIND, type BindableBackend } from "./openPhysics.js";

/** Gives a backend the code that binds it to a world, so that only games which import one bundle that code. */
function bindable(backend: PhysicsBackend): BindableBackend {
  // A backend that was never given a body has no solver yet, and asking it for a snapshot would make one.
  let isFurnished = false;
  return {
    ...backend,
    createEmpty: () => bindable(backend.createEmpty()),
    addBody(desc) {
      isFurnished = true;
      return backend.addBody(desc);
    },
    restore(snapshot) {
      isFurnished = true;
      backend.restore(snapshot);
    },
    [BIND]: (parts, first) => bindPhysics(parts, first, isFurnished ? backend.snapshot() : undefined),
  };
}

/**
 * Wraps a raw solver in all that backends share: checks, defaults, handles, listeners, disposal and its use in a game.
 * @capability Put a physics engine of my own behind the physics interface
 */
export function createPhysicsBackend(options: PhysicsBackendOptions): PhysicsBackend {
  return bindable(wrapSolver(options));
}
