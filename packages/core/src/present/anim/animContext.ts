// What the two drivers of a graph share: the one in the rules, and the one behind a renderer.

import { quatAbout, rotate } from "../../math/quat.js";
import { add, lengthOf, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { EntitySteering } from "../../movement/entitySteering.js";
import { type HasSurroundings, STEP_HEIGHT, SURROUNDINGS, slideWalker } from "../../movement/slideWalker.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { EntityStore } from "../../state/entityStore.js";
import type { ObjectStore } from "../../state/objectStore.js";
import type { TableDefinition } from "../../state/table.js";
import { ENTITY_PREFIX, type HasState } from "../../state/worldState.js";

/** What animation needs of a world. A `GameContext` is one. */
export interface AnimContext extends HasState, HasSurroundings {
  readonly scene: {
    readonly entity: EntityStore & EntitySteering & { isDead(id: string): boolean };
    readonly object: ObjectStore;
  };
  readonly game: { readonly events: GameEvents };
}

/** The payload of an event that sets off a trigger. */
export interface TriggerCue {
  readonly instanceId: string;
  readonly event?: string;
}

/** The trigger that each of these events sets off. */
export const TRIGGER_EVENTS: Readonly<Record<string, (cue: TriggerCue) => unknown>> = {
  "entity.animation": ({ event }) => event,
  "combat.hitReaction": () => "hit",
  "entity.died": () => "death",
};

/** The graphs that the rules run, by entity. */
export const ANIMATORS: TableDefinition = { name: `${ENTITY_PREFIX}animators`, visibility: "nobody" };

/** Metres per second. A faster move is taken for a teleport. */
const TELEPORT_SPEED = 60;
const FOOT_RADIUS = 0.05;
/** Metres over the floor, and metres per second up or down, within which something stands. */
const STANDING = { gap: 0.12, rise: 0.05 };

/** The height of the ground or of the solid object under a point. */
export function floorUnder(ctx: HasSurroundings, point: Vec3): number {
  return slideWalker(ctx[SURROUNDINGS], point, 0, 0, FOOT_RADIUS, 0).floor;
}

/** Whether something is on a floor, or keeps its height as on a floor that cannot be found, and whether it was before. */
export function isGrounded(ctx: HasSurroundings, at: Vec3, rise: number, was: boolean): boolean {
  if (was && Math.abs(rise) < STANDING.rise) return true;
  const gap = at[1] - slideWalker(ctx[SURROUNDINGS], at, 0, 0).floor;
  // A step that is drawn between two ticks passes over the lower floor.
  return gap <= (was && rise < 0 ? STEP_HEIGHT : STANDING.gap);
}

export function velocityBetween(from: Vec3, to: Vec3, dt: number): Vec3 {
  const velocity = scale(subtract(to, from), 1 / dt);
  return lengthOf(velocity) > TELEPORT_SPEED ? ZERO : velocity;
}

/** Moves an entity by a travel in its own frame, sliding along solid objects. On a floor, it keeps to the floor. */
export function moveByRoot({ scene: { entity } }: AnimContext, id: string, [x, , z]: Vec3, dt: number): void {
  const mover = x !== 0 || z !== 0 ? entity.get(id) : null;
  if (!mover) return;
  const { position, rotationY } = mover;
  const stride = rotate(quatAbout([0, 1, 0], rotationY), [x, 0, z]);
  const to = entity.moveToward(id, add(position, stride), { speed: lengthOf(stride) / dt, dt }) as Vec3;
  // An avatar that leaves the floor is left to gravity.
  const hangs = mover.role === "player" && position[1] - to[1] > STEP_HEIGHT;
  entity.setPose(id, { position: hangs ? [to[0], position[1], to[2]] : to });
}
