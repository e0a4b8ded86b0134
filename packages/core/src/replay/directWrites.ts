import { isHostTable } from "../sim/captureState.js";
import { restoreRow } from "../sim/restoreState.js";
import type { ChangeSet } from "../state/changeSet.js";
import { namedStats } from "../state/entityStats.js";
import type { SceneEntity, StatValueMap } from "../state/sceneTypes.js";
import type { Visibility } from "../state/visibility.js";
import type { WorldState } from "../state/worldState.js";
import { removeEntity, writeEntity } from "../state/writeEntity.js";

/** What a host's own code did to a world through `ctx`. A replay has not got that code, so it is given the results. */
export interface DirectWrites {
  readonly despawned: readonly string[];
  readonly entities: readonly (readonly [SceneEntity, StatValueMap])[];
  /** A row without a value was deleted. */
  readonly rows: readonly (readonly [table: string, visibility: Visibility, key: string, value?: unknown])[];
}

/** The present values of what a change set names, or undefined if none of it is the game's. */
export function captureWrites({ entities }: WorldState, changes: ChangeSet): DirectWrites | undefined {
  const rows = [...changes.rows]
    .filter(([table]) => !isHostTable(table))
    .flatMap(([table, keys]) =>
      [...keys.keys()].map((key): DirectWrites["rows"][number] =>
        table.has(key) ? [table.name, table.visibility, key, table.get(key)] : [table.name, table.visibility, key],
      ),
    );
  if (rows.length === 0 && changes.count === 0) return undefined;
  const slots = [...changes.slots.subarray(0, changes.count)].filter((slot) => entities.ids[slot] !== undefined);
  return {
    despawned: [...changes.entities.keys()].filter((id) => !entities.slots.has(id)),
    entities: slots.map((slot) => [entities.read(slot), entities.readStats(slot) ?? {}]),
    rows,
  };
}

/** Makes the same writes, atomically. No listener hears of them, since what listeners did is among them. */
export function applyWrites(state: WorldState, { despawned, entities, rows }: DirectWrites): void {
  state.journal.transact(() => {
    for (const id of despawned) removeEntity(state, id);
    for (const [entity, stats] of entities) writeEntity(state, entity, namedStats(entity.id, stats));
    for (const [name, visibility, key, value] of rows) {
      const table = state.adopt(name, visibility);
      if (value === undefined) table.delete(key);
      else restoreRow(state, table, key, value);
    }
  });
}
