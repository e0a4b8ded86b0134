import { checkString } from "../base/checkOptions.js";
import { getOwn } from "../codec/plainValue.js";
import type { GameEvents } from "../sim/gameEvents.js";
import type { EntityStore } from "../state/entityStore.js";
import type { ObjectStore } from "../state/objectStore.js";
import { notePartTable } from "../state/partVisibilities.js";
import type { Table } from "../state/table.js";
import type { Visibility } from "../state/visibility.js";
import { type HasState, STATE } from "../state/worldState.js";

/** What the gameplay parts need of a world. A `GameContext` is one. */
export interface PartContext extends HasState {
  readonly scene: { readonly entity: EntityStore; readonly object: ObjectStore };
  readonly game: { readonly events: GameEvents; readonly players: { ids(): readonly string[] } };
  readonly time: { now(): number };
  rng(): number;
}

/**
 * Gives a part's table in any world, which has none until it is first asked for. Call it when the part is defined, so
 * that a restarted world sends the stored table at once.
 */
export function partTable<T>(name: string, visibility: Visibility, throttleMs?: number): (ctx: HasState) => Table<T> {
  const definition = { name, visibility, throttleMs };
  notePartTable(definition);
  return (ctx) => ctx[STATE].table<T>(definition);
}

/** Runs several writes as one, even outside a command. They are undone if `failed` holds for the result. */
export function atomically<T>(ctx: HasState, work: () => T, failed?: (result: T) => boolean): T {
  return ctx[STATE].journal.transact(work, failed);
}

/** The entry of a definition that game code named. A name that it lacks is a mistake, and throws with those it has. */
export function entryOf<T>(owner: string, entries: Readonly<Record<string, T>>, name: string): T {
  const entry = getOwn(entries, checkString(`${owner}: a name`, name));
  if (entry !== undefined) return entry;
  throw new RangeError(`${owner} has no ${JSON.stringify(name)}. It has ${Object.keys(entries).join(", ")}.`);
}
