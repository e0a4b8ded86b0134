// Walks, nav agents and orders each move an entity, and two at once would add up. So the others make themselves known
// here, and a walk either takes the entity from them or waits.

import type { WorldState } from "../../state/worldState.js";

/** A system that moves some entities. */
export interface Mover {
  moves(id: string): boolean;
  /** Gives an entity up to a new walk or order. Without this, a walk waits. */
  release?(id: string): void;
}

const byWorld = new WeakMap<WorldState, readonly Mover[]>();

/** The systems besides walks that move a world's entities. */
export function moversOf(state: WorldState): readonly Mover[] {
  return byWorld.get(state) ?? [];
}

/** Call it in a system's `create`. */
export function addMover(state: WorldState, mover: Mover): void {
  byWorld.set(state, [...moversOf(state), mover]);
}
