import type { StoredRow } from "@jgengine/core/runtime/hostedWorldStore";
import type { ChunkRuns } from "./checkpoint.js";
import type { Yielder } from "./createYielder.js";
import type { JournalEntry } from "./journal.js";

const ROWS_PER_YIELD = 256;

/** Sorts rows into their chunks, and leaves out deletions. */
export async function groupByChunk(rows: Iterable<StoredRow>, yieldIfDue: Yielder): Promise<Map<string, StoredRow[]>> {
  const chunks = new Map<string, StoredRow[]>();
  let count = 0;
  for (const row of rows) {
    if (row.value !== undefined) (chunks.get(row.chunk) ?? added(chunks, row.chunk, [])).push(row);
    if (++count % ROWS_PER_YIELD === 0) await yieldIfDue();
  }
  return chunks;
}

/** The rows of a checkpoint with a journal applied. Only the rows that the journal touches are held at once. */
export async function applyJournal(
  runs: ChunkRuns,
  entries: Iterable<JournalEntry>,
  yieldIfDue: Yielder,
): Promise<ChunkRuns> {
  const changed = new Map<string, Map<string, StoredRow>>();
  for (const { blocks } of entries) {
    for (const rows of blocks) {
      for (const row of rows) (changed.get(row.table) ?? added(changed, row.table, new Map())).set(row.key, row);
      await yieldIfDue();
    }
  }
  function* changedRows(): Generator<StoredRow> {
    for (const table of changed.values()) yield* table.values();
  }
  const arrivals = await groupByChunk(changedRows(), yieldIfDue);

  function* merged(): Generator<readonly StoredRow[]> {
    for (const rows of runs) {
      const { chunk } = rows[0];
      yield rows.filter(({ table, key }) => !changed.get(table)?.has(key)).concat(arrivals.get(chunk) ?? []);
      arrivals.delete(chunk);
    }
    yield* arrivals.values();
  }
  return merged();
}

function added<V>(map: Map<string, V>, key: string, value: V): V {
  map.set(key, value);
  return value;
}
