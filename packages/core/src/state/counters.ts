import type { WorldState } from "./worldState.js";

const COUNTERS = { name: "counters", visibility: "nobody" } as const;

/** Gives the next number of a named count, from 1. Counts are state, so they roll back and are saved. */
export function nextCount(state: WorldState, name: string): number {
  const counters = state.table<number>(COUNTERS);
  const count = (counters.get(name) ?? 0) + 1;
  counters.put(name, count);
  return count;
}

/** Gives the next id of the form `prefix-1` that is not taken. */
export function nextId(state: WorldState, prefix: string, isTaken: (id: string) => boolean): string {
  for (;;) {
    const id = `${prefix}-${nextCount(state, prefix)}`;
    if (!isTaken(id)) return id;
  }
}
