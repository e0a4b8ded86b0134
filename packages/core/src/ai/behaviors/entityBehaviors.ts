import { valuesEqual } from "../../codec/plainValue.js";
import type { Table } from "../../state/table.js";
import { ENTITY_PREFIX, STATE, type WorldState } from "../../state/worldState.js";
import type { AiContext } from "../aiContext.js";
import { type BehaviorDescriptor, checkBehavior, type WalkBehavior } from "./behaviors.js";
import { moversOf } from "./movers.js";
import { stepWalk, type Walk } from "./stepWalk.js";

/** What entities do by themselves, on `ctx.scene.entity`. It is saved, and sent to no client. */
export interface EntityBehaviors {
  /**
   * Starts a behaviour. A way of walking replaces the one before, unless it is the same, and ends a nav agent's trip. It
   * waits while the entity has orders. False if there is no such entity.
   * @capability Change what a creature is doing
   */
  behave(id: string, behavior: BehaviorDescriptor): boolean;
  /** How an entity is walking, or null once that has ended. */
  walking(id: string): WalkBehavior | null;
  /** Ends its walking. A decision graph goes on. */
  halt(id: string): void;
}

const WALKS = { name: `${ENTITY_PREFIX}walks`, visibility: "nobody" } as const;

/** The name of the table of the entities that a decision graph drives. */
export function decisionTable(graph: string): string {
  return `${ENTITY_PREFIX}decisions:${graph}`;
}

/** Makes the behaviour methods of `ctx.scene.entity`. */
export function createEntityBehaviors(state: WorldState): EntityBehaviors {
  const walking = (id: string): WalkBehavior | null => walksOf(state)?.get(id)?.behavior ?? null;
  return {
    behave(id, given) {
      const behavior = checkBehavior(given);
      const slot = state.entities.slots.get(id);
      if (slot === undefined) return false;
      if (behavior.kind === "decide") {
        const minds = state.tables.get(decisionTable(behavior.graph));
        if (!minds?.defined) throw new Error(`Add the system of decision graph "${behavior.graph}" to \`systems\`.`);
        if (!minds.has(id)) minds.put(id, null);
      } else if (!valuesEqual(behavior, walking(id))) {
        const home = state.entities.positionAt(slot);
        const movers = moversOf(state).filter((mover) => mover.moves(id));
        state.journal.transact(() => {
          if (movers.every((mover) => mover.release)) for (const mover of movers) mover.release?.(id);
          state.table<Walk>(WALKS).set(id, { behavior, home, goal: null, leg: 0, restsUntil: 0 });
        });
      }
      return true;
    },
    walking,
    halt: (id) => state.journal.transact(() => endWalk(state, id)),
  };
}

/** Moves every entity that has a way of walking, unless it is frozen or dead, or something else moves it. */
export function stepWalks(ctx: AiContext, dt: number): void {
  const state = ctx[STATE];
  const walks = walksOf(state);
  if (!walks || dt === 0) return;
  const now = ctx.time.now();
  const movers = moversOf(state);
  for (const id of walks.keys()) {
    const walk = walks.get(id) as Walk;
    if (walk.restsUntil > now || movers.some((mover) => mover.moves(id))) continue;
    state.journal.attempt("a walking behavior", () => {
      const entity = ctx.scene.entity.get(id);
      const isAble = entity && !entity.movement.frozen && !ctx.scene.entity.isDead(id);
      const after = isAble ? stepWalk(ctx, entity, walk, dt) : walk;
      if (!isAble || !after || after.restsUntil > now) stand(state, id);
      if (after !== walk) walks.put(id, after && Object.freeze(after));
    });
  }
}

/** Ends an entity's walk, if it has one. */
export function endWalk(state: WorldState, id: string): void {
  if (walksOf(state)?.delete(id)) stand(state, id);
}

/** Has an entity no longer seem to move. */
export function stand({ entities, journal }: WorldState, id: string): void {
  const slot = entities.slots.get(id);
  if (slot !== undefined) entities.setVelocity(slot, 0, 0, 0);
  journal.settle();
}

/** A game in which nothing has walked has no table. One that was loaded is declared here. */
function walksOf(state: WorldState): Table<Walk> | undefined {
  return state.tables.has(WALKS.name) ? state.table(WALKS) : undefined;
}
