// The rows of tables that have no position: those for everyone, then those for this client alone. Each list is a count
// and that many of table name, key (left out of the second list, where it is the client's own id) and value.

import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { readValue, writeValue } from "../codec/valueCodec.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { type NameBook, readName, spellName } from "./nameBook.js";

/** Some keys of a table. */
export type TableKeys = readonly [table: Table, keys: readonly string[]];

/** Writes the list of rows for everyone. A key without a row is written as deleted. */
export function writePublicRows(out: ByteWriter, names: NameBook, tables: readonly TableKeys[]): void {
  out.varint(tables.reduce((count, [, keys]) => count + keys.length, 0));
  for (const [table, keys] of tables) {
    for (const key of keys) {
      names.write(out, table.name);
      out.string(key);
      writeValue(out, table.get(key));
    }
  }
}

/** Writes the list of one user's own rows. */
export function writeOwnRows(out: ByteWriter, tables: readonly Table[], userId: string): void {
  out.varint(tables.length);
  for (const table of tables) {
    spellName(out, table.name);
    writeValue(out, table.get(userId));
  }
}

/** Reads both lists into a mirror. */
export function applyRows(input: ByteReader, names: readonly string[], state: WorldState, userId: string): void {
  for (let left = input.count(); left > 0; left--) {
    state.adopt(readName(input, names), "all").put(input.string(), readValue(input));
  }
  for (let left = input.count(); left > 0; left--) {
    state.adopt(readName(input, names), "owner").put(userId, readValue(input));
  }
}
