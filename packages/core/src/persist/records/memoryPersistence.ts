import { wallClock } from "../../base/platformDefaults.js";
import { persistenceOver, type ResettablePersistence } from "./persistenceOver.js";
import { RecordTables, type RowChange } from "./recordTables.js";
import { type Transact, tableStore } from "./tableStore.js";

/**
 * Keeps a host's records in memory: they outlast the host, but not the process. It copies what goes in and what comes
 * out. `now` dates what `resetScenario` changes.
 * @capability Keep command worlds in memory
 */
export function memoryPersistence(now: () => number = wallClock): ResettablePersistence {
  const tables = new RecordTables();
  const transact: Transact = async (step) => {
    const changes: RowChange[] = [];
    const result = step(tables, changes);
    for (const change of changes) tables.apply(change);
    return result;
  };
  return persistenceOver(tableStore(transact, now));
}
