import { entityRow, snapshotOfRows, tableRow, visibilityRow } from "../persist/storedRows.js";
import type { HostedWorldRecord, StoredRow } from "../persist/worldStore.js";

/** Texts that some file system, database, encoding or JavaScript object treats specially, or confuses with another. */
export const AWKWARD_TEXTS: readonly string[] = [
  ...["", " ", "a", "A", "a ", "0", "00", "null", "NULL", "__proto__", "constructor", "a.b", "$a", "../a", "%", "_"],
  ...["\0", "a\0b", "\ud800", "\udfff", "\ufffd", "\ufeff", "\u00e9", "e\u0301", "😀", "\r\n", "'\"\\", "{a,b}"],
  ...["a", "b"].map((last) => Array.from({ length: 3000 }, (_, i) => (i * i).toString(36)).join("") + last),
];
/** Every kind of plain value. */
export const AWKWARD_VALUES: readonly unknown[] = [
  ...[null, true, false, 0, -1, 0.1 + 0.2, 5e-324, Number.MAX_VALUE, Number.MAX_SAFE_INTEGER, [], {}, [[null], {}]],
  Object.fromEntries(AWKWARD_TEXTS.map((text) => [text, text])),
];

/** More rows than one SQL statement may have parameters. */
export const MANY = 70_000;

/** A whole record, with the last of `rows` for each table and key. */
export function recordOf(revision: number, rows: readonly StoredRow[]): HostedWorldRecord {
  return { revision, snapshot: { entities: [], stats: {}, store: [], tables: {}, ...snapshotOfRows(rows) } };
}

/** A row of `ctx.game.store`, or its removal. */
export function storeRow(key: string, value: unknown): StoredRow {
  return tableRow("store", "all", key, value);
}

/** The row of an entity that stands at `x`. */
export function entityAt(id: string, x: number): StoredRow {
  const pose = { position: [x, 0, 0], velocity: [0, 0, 0], rotationX: 0, rotationY: 0.5, rotationZ: 0 } as const;
  return entityRow(id, { id, name: "crate", ...pose, role: "prop", movement: {}, hidden: false, meta: null });
}

/** Rows with every awkward text as an entity's id, a table's name, a key and a value, and every kind of value. */
export function awkwardRows(): StoredRow[] {
  return [
    ...AWKWARD_TEXTS.flatMap((text, index) => [
      entityAt(text, index),
      storeRow(text, text),
      visibilityRow(`table:${text}`, "owner"),
      tableRow(`table:${text}`, "owner", "", index),
      // With the row above, this tells a store that joins a table and a key into one text.
      tableRow("table:", "owner", text, -index - 1),
    ]),
    ...AWKWARD_VALUES.map((value, index) => storeRow(`value ${index}`, value)),
  ];
}
