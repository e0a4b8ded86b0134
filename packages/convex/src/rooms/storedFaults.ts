// What the JSON in the documents of a command world must hold. It has no checksum, and can be edited by hand.

import { findNonPlain, isPlainObject, ROW_SHAPES } from "@jgengine/core/internal";
import type { FaultFinder } from "../storage/packValue.js";

/** For the row of a world, a player or a chunk. */
export function faultOfRow(kind: keyof typeof ROW_SHAPES): FaultFinder {
  return (row) => {
    if (!isPlainObject(row)) return `the row of a ${kind} is not an object`;
    const [field] = Object.entries(ROW_SHAPES[kind]).find(([name, fits]) => !fits(row[name])) ?? [];
    return field ? `${kind}.${field} is missing or of the wrong type` : findNonPlain(row, kind);
  };
}

/** For the entries of a feed. */
export const faultOfFeed: FaultFinder = (entries) =>
  Array.isArray(entries)
    ? entries.map((entry) => findNonPlain(entry, "a feed's entry")).find(Boolean)
    : "a feed is not a list";

/** For the rows of a member's `OperationLedger`. */
export const faultOfLedger: FaultFinder = (rows) => {
  const fits = ([key, row]: [string, unknown]): boolean => (key === "clients:" ? isClientList(row) : isAccount(row));
  if (!isPlainObject(rows) || !Object.entries(rows).every(fits))
    return "the record of a member's commands is malformed";
  return findNonPlain(rows, "the record of a member's commands");
};

function isClientList(row: unknown): boolean {
  return Array.isArray(row) && row.every((client) => typeof client === "string");
}

function isAccount(row: unknown): boolean {
  if (!isPlainObject(row) || ![row.highest, row.floor].every(Number.isSafeInteger)) return false;
  return Array.isArray(row.unapplied) && row.unapplied.every(isUnapplied);
}

function isUnapplied(entry: unknown): boolean {
  if (!Array.isArray(entry) || !Number.isSafeInteger(entry[0])) return false;
  return entry[1] === null || typeof entry[1]?.reason === "string";
}
