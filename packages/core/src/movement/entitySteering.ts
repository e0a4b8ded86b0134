import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { atan2 } from "../math/trig.js";
import { add, groundDistance, type Vec3 } from "../math/vec3.js";
import { checkPosition } from "../state/checkPosition.js";
import type { EntityStore } from "../state/entityStore.js";
import { isInSight } from "./isInSight.js";
import { raycastObjects } from "./raycast.js";
import { type Surroundings, slideWalker } from "./slideWalker.js";

/** One stride toward a target. */
export interface MoveTowardOptions {
  /** Metres per second. */
  readonly speed: number;
  readonly dt: number;
  /** It comes no nearer than this many metres. Defaults to 0. */
  readonly stopDistance?: number;
}

/** One stride toward a target, taken. */
export interface MoveTowardCommitOptions extends MoveTowardOptions {
  /** Turns the entity the way that it walks. */
  readonly face?: boolean;
}

/** The methods of `ctx.scene.entity` that heed the ground and solid objects. Targets are points or entity ids. */
export interface EntitySteering {
  /** Where a stride along the ground would end, sliding along solid objects. Null if either entity is missing. */
  moveToward(id: string, target: Vec3 | string, options: MoveTowardOptions): Vec3 | null;
  /**
   * Takes that stride, and gives where it ended.
   * @capability Have a creature walk toward something
   */
  moveTowardCommit(id: string, target: Vec3 | string, options: MoveTowardCommitOptions): Vec3 | null;
  /**
   * Whether no solid object is between two entities' eyes, 1.5 m up. The ground does not block sight.
   * @capability Tell whether one entity can see another
   */
  hasLineOfSight(fromId: string, toId: string): boolean;
}

const EYES: Vec3 = [0, 1.5, 0];

/** Makes the steering methods of `ctx.scene.entity`. */
export function createEntitySteering(entities: EntityStore, surroundings: Surroundings): EntitySteering {
  function stride(id: string, target: Vec3 | string, options: MoveTowardOptions): { from: Vec3; to: Vec3 } | null {
    const reach = checkNumber("speed", options.speed, 0) * checkNumber("dt", options.dt, 0);
    const from = entities.get(id)?.position;
    const goal = typeof target === "string" ? entities.get(target)?.position : checkPosition("a target", target);
    if (!from || !goal) return null;
    const gap = groundDistance(from, goal);
    const length = Math.min(reach, gap - checkNumber("stopDistance", options.stopDistance ?? 0, 0));
    const share = length > 0 ? length / gap : 0;
    const { x, z, floor } = slideWalker(surroundings, from, (goal[0] - from[0]) * share, (goal[2] - from[2]) * share);
    return { from, to: [x, floor, z] };
  }

  return {
    moveToward(id, target, options) {
      checkOptions("moveToward", options, ["speed", "dt", "stopDistance"]);
      return stride(id, target, options)?.to ?? null;
    },
    moveTowardCommit(id, target, options) {
      checkOptions("moveTowardCommit", options, ["speed", "dt", "stopDistance", "face"]);
      const move = stride(id, target, options);
      if (!move) return null;
      const dx = move.to[0] - move.from[0];
      const dz = move.to[2] - move.from[2];
      const rotationY = options.face && (dx !== 0 || dz !== 0) ? atan2(dx, dz) : undefined;
      entities.setPose(id, { position: move.to, rotationY, dt: options.dt });
      return move.to;
    },
    hasLineOfSight(fromId, toId) {
      const from = entities.get(fromId)?.position;
      const to = entities.get(toId)?.position;
      if (!from || !to) return false;
      return isInSight(add(from, EYES), add(to, EYES), (ray) => raycastObjects(surroundings.solids, ray));
    },
  };
}
