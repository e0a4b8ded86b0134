import type { Vec3 } from "../../math/vec3.js";
import type { PhysicsBackend, PhysicsSnapshot } from "../../physics/backendTypes.js";
import type { SavedHandles } from "../../physics/handleBook.js";
import type { PhysicsConfig } from "../stepWalker.js";
import { checkBackend } from "./openPhysics.js";

const taken = new WeakSet<PhysicsBackend>();

/**
 * Gives the function that makes a world's backends. Static bodies that the game put in its backend, its `furniture`, are
 * in each of them, and count as ground. Any that could move would be in no save, so they are refused.
 */
export function backendMaker(
  { backend }: PhysicsConfig,
  first: PhysicsBackend,
  gravity: Vec3,
  furniture: PhysicsSnapshot | undefined,
): () => PhysicsBackend {
  const bodies = furniture ? (furniture.data as { handles: SavedHandles }).handles.bodies : [];
  if (bodies.some(([, kind]) => kind !== "static")) {
    throw new TypeError(
      "physics.backend may hold only static bodies. Give the others to entities, with ctx.physics.addBody.",
    );
  }
  let spare: PhysicsBackend | undefined = first;

  function make(): PhysicsBackend {
    if (typeof backend !== "function") {
      const made = first.createEmpty();
      if (furniture) made.restore(furniture);
      return made;
    }
    const made = spare ?? checkBackend(backend());
    spare = undefined;
    if (taken.has(made)) throw new Error("The function in physics.backend must make a new backend each time.");
    taken.add(made);
    return made;
  }

  return () => {
    const made = make();
    made.setGravity(gravity);
    return made;
  };
}
