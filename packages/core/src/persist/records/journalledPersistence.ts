import { createQueue } from "../../base/createQueue.js";
import { describeValue } from "../../codec/plainValue.js";
import { partsOf } from "../../sim/snapshotParts.js";
import type { HostedWorldRecord, HostedWorldStore, StoredRow } from "../worldStore.js";
import { persistenceOver, type ResettablePersistence } from "./persistenceOver.js";
import { RecordTables, type RowChange, storedRowOf } from "./recordTables.js";
import { type Transact, tableStore } from "./tableStore.js";

const FORMAT = 1;

/** The tables as of one load, with every change since. */
interface Opening {
  readonly tables: RecordTables;
  /** Null until the first write. */
  revision: number | null;
  /** Settles when all that the tables hold is stored. */
  stored: Promise<void>;
}

/**
 * Keeps records in memory, and each change to them as one commit to `store`, which takes overlapping calls in order. No
 * call gives what is not yet stored. After a failed write, the next call loads again. Errors call the store `name`.
 */
export function journalledPersistence(
  store: Required<Omit<HostedWorldStore, "claim" | "far" | "delete">>,
  name: string,
  now: () => number,
): ResettablePersistence & { open(): Promise<void>; close(): Promise<void> } {
  let current: Opening | null = null;
  const inTurn = createQueue();

  async function load(): Promise<Opening> {
    const record = await store.load();
    const tables = tablesOf(record ? [...rowsOf(record, name)] : [], name);
    return { tables, revision: record?.revision ?? null, stored: Promise.resolve() };
  }

  function commit(opening: Opening, changes: readonly RowChange[]): void {
    for (const change of changes) opening.tables.apply(change);
    const baseRevision = opening.revision ?? 0;
    const before =
      opening.revision === null ? store.save({ revision: 0, snapshot: { recordsFormat: FORMAT } }) : opening.stored;
    opening.revision = baseRevision + 1;
    const written = store.commit({ baseRevision, revision: opening.revision, rows: changes.map(storedRowOf) });
    opening.stored = Promise.all([before, written]).then(
      () => {},
      (error: unknown) => {
        if (current === opening) current = null;
        throw error;
      },
    );
  }

  // A turn ends before its commit is stored, so that the commits of later turns can share its write.
  const transact: Transact = async (step) => {
    const { result, stored } = await inTurn(async () => {
      current ??= await load();
      const changes: RowChange[] = [];
      const result = step(current.tables, changes);
      if (changes.length > 0) commit(current, changes);
      return { result, stored: current.stored };
    });
    await stored;
    return result;
  };

  return {
    ...persistenceOver(tableStore(transact, now)),
    open: () => transact(() => {}),
    close: () =>
      inTurn(() => {
        current = null;
        return store.close();
      }),
  };
}

function* rowsOf({ snapshot }: HostedWorldRecord, name: string): Generator<StoredRow> {
  const format = snapshot.recordsFormat;
  if (format !== FORMAT) {
    const problem =
      format === undefined
        ? "holds a live world, and not a host's records"
        : `has records of format ${describeValue(format)}, and this version of JGengine reads format ${FORMAT}`;
    throw new Error(`Cannot read the saved records: ${name} ${problem}.`);
  }
  for (const [table, { rows }] of Object.entries(partsOf(snapshot).tables)) {
    for (const [key, value] of rows) yield { table, key, chunk: "", value };
  }
}

function tablesOf(rows: readonly StoredRow[], name: string): RecordTables {
  try {
    return new RecordTables(rows);
  } catch (cause) {
    throw new Error(`${name} holds a row that is not a record. Restore it from a backup.`, { cause });
  }
}
