import type { Visibility } from "../../state/visibility.js";
import type { WorldState } from "../../state/worldState.js";
import { freeId } from "./packEntities.js";
import type { PackedTie } from "./streamTables.js";

/** The tables whose rows name entities and end with them, with the fields that do so. */
const FIELDS: Readonly<Record<string, readonly string[]>> = { "physics:joints": ["a", "b"], particles: ["follow"] };

/** Every joint, and every emitter that follows an entity. */
export function tiesOf(state: WorldState): PackedTie[] {
  return Object.keys(FIELDS).flatMap((name) => {
    const table = state.tables.get(name);
    const visibility = table?.visibility as Visibility;
    const ties = (table?.entries() ?? []).map(([key, row]) => ({ table: name, visibility, key, row }) as PackedTie);
    return ties.filter((tie) => endsOf(tie).length > 0);
  });
}

/** The ids of the entities that a tie names. */
export function endsOf({ table, row }: PackedTie): string[] {
  return FIELDS[table].flatMap((field) => (row[field] as string | undefined) ?? []);
}

/** For each entity that is tied, all that it is joined to, near or through others, and itself. */
export function groupsOf(ties: readonly PackedTie[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const tie of ties) {
    const [into, ...others] = [...new Set(endsOf(tie).map((id) => groups.get(id) ?? [id]))];
    groups.set(into[0], into);
    for (const id of others.flat()) {
      into.push(id);
      groups.set(id, into);
    }
  }
  return groups;
}

/** Puts a tie back, between entities that have returned under the given ids. */
export function unpackTie(state: WorldState, tie: PackedTie, ids: ReadonlyMap<string, string>): void {
  const row = { ...tie.row };
  if (!endsOf(tie).every((id) => ids.has(id))) return;
  for (const field of FIELDS[tie.table]) if (field in row) row[field] = ids.get(row[field] as string);
  const table = state.adopt(tie.table, tie.visibility);
  const key = freeId(state, `row of ${tie.table}`, tie.key, (each) => table.has(each));
  table.put(key, Object.freeze(row));
}
