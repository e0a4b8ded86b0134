// A stateless host keeps a world in pages: some rows of one table in one chunk. A row stays in its page until it leaves
// the chunk or the page overflows, so a change rewrites only the pages of the rows that it touched.

import { exactJson } from "../../codec/exactJson.js";
import type { StoredRow } from "../../persist/worldStore.js";
import type { Row } from "../../sim/snapshotParts.js";

/** Some rows of one table in one chunk, as plain data. */
export interface WorldPage {
  readonly table: string;
  /** As in `StoredRow`. */
  readonly chunk: string;
  readonly rows: readonly Row[];
}

/** A page to write. Without `index` it is new, and without `page` it is deleted. */
export interface PageChange {
  /** Its place among the pages that the world was rebuilt from. */
  readonly index?: number;
  readonly page?: WorldPage;
}

/** Rows are added to a page up to this many characters of JSON. They may grow to twice that before one is moved out. */
const PAGE_LENGTH = 8192;

class Draft {
  readonly rows: Map<string, unknown>;
  isChanged = false;
  private knownLength: number | undefined;

  constructor(
    readonly page: WorldPage,
    readonly index?: number,
  ) {
    this.rows = new Map(page.rows);
  }

  get length(): number {
    this.knownLength ??= [...this.rows].reduce((sum, [key, value]) => sum + lengthOf(key, value), 0);
    return this.knownLength;
  }

  put(key: string, value: unknown): void {
    this.knownLength = this.length - lengthOf(key, this.rows.get(key)) + lengthOf(key, value);
    if (value === undefined) this.rows.delete(key);
    else this.rows.set(key, value);
    this.isChanged = true;
  }
}

/** The rows that pages hold. */
export function* rowsOfPages(pages: readonly WorldPage[]): Generator<StoredRow> {
  for (const { table, chunk, rows } of pages) for (const [key, value] of rows) yield { table, key, chunk, value };
}

/** The writes that bring `pages` up to date with a commit's rows. A row that is as it was stored costs none. */
export function planPages(pages: readonly WorldPage[], commit: Iterable<StoredRow>): PageChange[] {
  const changed = new Map<string, Map<string, StoredRow>>();
  for (const row of commit) changed.set(row.table, (changed.get(row.table) ?? new Map()).set(row.key, row));
  return [...changed].flatMap(([table, rows]) =>
    planTable(
      pages.flatMap((page, index) => (page.table === table ? new Draft(page, index) : [])),
      rows,
    ),
  );
}

function planTable(stored: readonly Draft[], changed: Map<string, StoredRow>): PageChange[] {
  const byChunk = new Map<string, Draft[]>();
  const draftsIn = (chunk: string): Draft[] => {
    if (!byChunk.has(chunk)) byChunk.set(chunk, []);
    return byChunk.get(chunk) as Draft[];
  };
  for (const draft of stored) {
    draftsIn(draft.page.chunk).push(draft);
    for (const [key, before] of draft.page.rows) {
      const row = changed.get(key);
      if (!row) continue;
      const stays = row.value !== undefined && row.chunk === draft.page.chunk;
      if (!stays || exactJson(row.value) !== exactJson(before)) draft.put(key, stays ? row.value : undefined);
      if (stays && draft.rows.size > 1 && draft.isChanged && draft.length > 2 * PAGE_LENGTH) draft.put(key, undefined);
      else if (stays) changed.delete(key);
    }
  }
  for (const { table, chunk, key, value } of changed.values()) {
    if (value === undefined) continue;
    const drafts = draftsIn(chunk);
    const room = PAGE_LENGTH - lengthOf(key, value);
    let at = drafts.length - 1;
    while (at >= 0 && drafts[at].rows.size > 0 && drafts[at].length > room) at--;
    if (at < 0) at = drafts.push(new Draft({ table, chunk, rows: [] })) - 1;
    drafts[at].put(key, value);
  }
  return [...byChunk.values()]
    .flat()
    .filter(({ isChanged }) => isChanged)
    .map(({ index, page, rows }) => ({ index, page: rows.size > 0 ? { ...page, rows: [...rows] } : undefined }));
}

function lengthOf(key: string, value: unknown): number {
  return value === undefined ? 0 : JSON.stringify([key, value]).length;
}
