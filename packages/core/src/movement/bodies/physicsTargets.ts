// What a backend's bodies stand for in a world.

import type { BodyDesc, BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import type { PhysicsTarget, WorldQueries } from "./physicsTypes.js";

/** The ground, and any body that the game did not put in its backend. */
export const GROUND: PhysicsTarget = Object.freeze({ kind: "ground", id: "ground" });

/** The kinds of target that have ids of their own. */
export const OWNERS = ["entity", "object"] as const;

/** A target's name, which is the same in every copy of its world. */
export function nameOf({ kind, id }: PhysicsTarget): string {
  return kind === "ground" ? kind : `${kind}:${id}`;
}

/** The target that has a name. Anything else is the ground. */
export function targetNamed(name: string | null): PhysicsTarget {
  const kind = OWNERS.find((owner) => name?.startsWith(`${owner}:`));
  return name && kind ? { kind, id: name.slice(kind.length + 1) } : GROUND;
}

/** The handle of an entity's body if it has one, as a list for a query to leave out. */
export function ownHandles(queries: WorldQueries, id: string): BodyHandle[] {
  const handle = queries.handleOf(nameOf({ kind: "entity", id }));
  return handle === null ? [] : [handle];
}

/** Where bodies go: a backend, with a record of what each of its bodies belongs to. */
export interface Stage {
  add(target: PhysicsTarget, desc: BodyDesc): BodyHandle;
  remove(handle: BodyHandle): void;
}

/** A stage that keeps the targets of a backend's bodies in `targets`. */
export function stageOf(backend: PhysicsBackend, targets: Map<BodyHandle, PhysicsTarget>): Stage {
  return {
    add(target, desc) {
      const handle = backend.addBody(desc);
      targets.set(handle, Object.freeze(target));
      return handle;
    },
    remove(handle) {
      backend.removeBody(handle);
      targets.delete(handle);
    },
  };
}
