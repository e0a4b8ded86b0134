import { namedStats } from "../../state/entityStats.js";
import { Table } from "../../state/table.js";
import type { WorldState } from "../../state/worldState.js";
import { removeEntity, writeEntity } from "../../state/writeEntity.js";
import type { PackedEntity } from "./streamTables.js";

/** Takes an entity out of the world, with all the rows that would go with it. */
export function packEntity(state: WorldState, id: string): PackedEntity {
  const slot = state.entities.slots.get(id) as number;
  const rows = state.entityTables.flatMap((table): PackedEntity["rows"] =>
    table instanceof Table && table.has(id) ? [[table.name, table.visibility, table.get(id)]] : [],
  );
  // Tables are declared in the order of their first use, which a restart changes.
  rows.sort(([a], [b]) => (a < b ? -1 : 1));
  const packed = { entity: state.entities.read(slot), stats: state.entities.readStats(slot) ?? {}, rows };
  removeEntity(state, id);
  return packed;
}

/** Puts an entity back, and gives its id. */
export function unpackEntity(state: WorldState, { entity, stats, rows }: PackedEntity): string {
  const id = freeId(state, "entity", entity.id, (each) => state.entities.slots.has(each));
  writeEntity(state, { ...entity, id }, namedStats(id, stats));
  for (const [name, visibility, value] of rows) state.adopt(name, visibility).put(id, value);
  return id;
}

/** A game may have given an unloaded thing's id to another. Then both stay, and the one that returns is renamed. */
export function freeId(state: WorldState, noun: string, id: string, isTaken: (id: string) => boolean): string {
  let free = id;
  while (isTaken(free)) free += "'";
  if (free !== id) {
    const message = `The id of unloaded ${noun} ${JSON.stringify(id)} was given to another, so it is now ${JSON.stringify(free)}.`;
    state.journal.afterCommit(() => state.journal.report(new Error(message), "streaming"));
  }
  return free;
}
