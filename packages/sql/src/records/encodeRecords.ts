import { createHash } from "node:crypto";
import type { ScoreChange } from "@jgengine/core/internal";
import { decodeValue, encodeValue } from "@jgengine/core/runtime/hostedWorldStore";
import { byteaArray } from "../encodeRows.js";
import { uuidOf } from "../worldKey.js";

const CHECKSUM_BYTES = 4;

const checksumOf = (bytes: Uint8Array): Buffer =>
  createHash("sha256").update(bytes).digest().subarray(0, CHECKSUM_BYTES);

/** A record as a `data` column holds it: a checksum, and the value that it vouches for. */
export function encodeRecord(record: unknown): Buffer {
  const bytes = encodeValue(record);
  return Buffer.concat([checksumOf(bytes), bytes]);
}

/** Any number of records as one parameter. */
export function encodeRecords(records: readonly unknown[]): Buffer {
  return byteaArray(records.map(encodeRecord));
}

/** Reads a `data` column. If it was changed, the error starts with "Cannot" and `action`. */
export function decodeRecord<T>(action: string, data: Uint8Array): T {
  const bytes = data.subarray(CHECKSUM_BYTES);
  if (checksumOf(bytes).equals(data.subarray(0, CHECKSUM_BYTES))) return decodeValue(bytes) as T;
  throw new Error(`Cannot ${action}: a row is damaged. Restore it from a backup.`);
}

/** The parameters of `jgengine_add_scores`. */
export function scoreColumns(scores: readonly ScoreChange[]): unknown[] {
  return [
    scores.map(({ board, userId }) => uuidOf([...board, userId])),
    scores.map(({ board }) => uuidOf(board)),
    scores.map(({ board: [gameId, scope], userId }) => (scope === "profile" ? uuidOf([gameId, userId]) : null)),
    scores.map(({ board, userId }) => JSON.stringify([...board, userId])),
    scores.map(({ by }) => by),
  ];
}
