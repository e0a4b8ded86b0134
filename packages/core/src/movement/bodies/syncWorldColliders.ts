import { checkNumber } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import { checkPosition } from "../../state/checkPosition.js";
import { type HasState, STATE } from "../../state/worldState.js";
import { type HasSurroundings, SURROUNDINGS } from "../slideWalker.js";
import { stageOf } from "./physicsTargets.js";
import type { PhysicsTarget } from "./physicsTypes.js";
import { MAX_GROUND_REACH, Scenery, tilesAround } from "./scenery.js";

/** A world's scenery in a backend of one's own. */
export interface WorldColliderSync {
  /** Follows the objects that have changed, and lays ground around the bodies that the last step moved. */
  sync(): void;
  /** Lays ground within `radius` metres of a point, at most 1,024, for a query or a body that is about to be there. */
  cover(centre: Vec3, radius: number): void;
  /** What a body stands for, or null if it is not one of these. */
  targetOf(handle: BodyHandle): PhysicsTarget | null;
  /** Removes its bodies, and stops following the world. */
  dispose(): void;
}

const MOVER_REACH = 8;
/** A bounded world of up to this many metres a side gets all of its ground at once. */
const WHOLE_WORLD = 512;

/**
 * Puts a world's ground, edges and solid objects in a backend that you step yourself. Call `sync` before each step. A
 * world that is over 512 m across, or has no edge, starts with ground within 64 m of its origin. The backends that a game
 * gets from `physics.backend` need none of this.
 * @capability Put the ground and placed objects in a physics backend of my own
 */
export function syncWorldColliders(backend: PhysicsBackend, ctx: HasState & HasSurroundings): WorldColliderSync {
  if (typeof backend?.addBody !== "function" || !ctx?.[STATE])
    throw new TypeError("syncWorldColliders takes a physics backend, and then a game's context.");
  const around = ctx[SURROUNDINGS];
  const targets = new Map<BodyHandle, PhysicsTarget>();
  const scenery = new Scenery(stageOf(backend, targets), around, ctx[STATE].allObjects, {
    walls: true,
    allObjects: true,
  });
  const { w = Infinity, d = Infinity } = around.world.bounds ?? {};
  let isDisposed = false;

  function cover(x: number, z: number, reach: number): void {
    if (!isDisposed) scenery.cover(tilesAround(x, z, reach));
  }

  scenery.sync();
  cover(0, 0, Math.max(w, d) <= WHOLE_WORLD ? Math.max(w, d) / 2 : MAX_GROUND_REACH);
  return {
    sync() {
      if (isDisposed) return;
      scenery.sync();
      const movers: [number, number][] = [];
      backend.eachMoved((_, motion) => void movers.push([motion[0], motion[2]]));
      for (const [x, z] of movers) cover(x, z, MOVER_REACH);
    },
    cover(centre, radius) {
      const [x, , z] = checkPosition("the centre to cover", centre);
      cover(x, z, checkNumber("The radius to cover", radius, 0, 1024));
    },
    targetOf: (handle) => targets.get(handle) ?? null,
    dispose() {
      isDisposed = true;
      scenery.close();
      scenery.clear();
    },
  };
}
