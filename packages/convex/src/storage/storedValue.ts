import { utf8Length } from "@jgengine/core/internal";
import type { GenericId } from "convex/values";
import type { JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import type { StoredValue } from "../tables/storedValueField.js";
import { LimitError, MAX_VALUE_BYTES, requireRoom } from "./limits.js";
import { type FaultFinder, packValue, parseStored } from "./packValue.js";

const FORMAT = 1;
/** More than the ids and other small fields of a document take. */
const DOCUMENT_OVERHEAD_BYTES = 2048;

/** A value that is known to be storable. */
export interface PreparedValue {
  readonly pieces: readonly string[];
  readonly bytes: number;
}

/** A document that is about to get `next` in place of `previous`. Either may be missing. */
export interface ValueWrite {
  readonly next?: PreparedValue;
  readonly previous?: StoredValue;
  /** How many documents without a stored value are read and written with it. */
  readonly smallDocuments?: number;
}

/** Encodes plain data for `storeValue`. It throws a `LimitError` that names `label` if the value is too large. */
export function prepareValue(label: string, value: unknown): PreparedValue {
  const pieces = packValue(value);
  const bytes = pieces.reduce((sum, piece) => sum + utf8Length(piece), 0);
  if (bytes <= MAX_VALUE_BYTES) return { pieces, bytes };
  const detail = `${label} takes ${bytes} bytes as JSON, and the limit is ${MAX_VALUE_BYTES}.`;
  throw new LimitError({ reason: "row-too-large", detail });
}

/** Throws a `LimitError` unless the transaction has room for all of these. Call it before the first of them. */
export async function requireRoomToStore(ctx: JGMutationCtx, writes: readonly ValueWrite[]): Promise<void> {
  const need = { bytesRead: 0, bytesWritten: 0, documentsRead: 0, documentsWritten: 0 };
  for (const { next, previous, smallDocuments = 0 } of writes) {
    const made = (next?.pieces.length ?? 0) + smallDocuments;
    const dropped = (previous ? 1 + (previous.rest?.length ?? 0) : 0) + smallDocuments;
    // Convex reads a document to change or delete it.
    need.bytesRead += (previous?.bytes ?? 0) + dropped * DOCUMENT_OVERHEAD_BYTES;
    need.bytesWritten += (next?.bytes ?? 0) + made * DOCUMENT_OVERHEAD_BYTES;
    need.documentsRead += dropped;
    need.documentsWritten += made + dropped;
  }
  await requireRoom(ctx, need);
}

/**
 * Gives the field for a document, which the caller must then write. What does not fit in it goes into `jgValueParts`,
 * and the parts of `previous` are deleted. A document has room for one such field.
 */
export async function storeValue(
  ctx: JGMutationCtx,
  { pieces: [json, ...others], bytes }: PreparedValue,
  previous?: StoredValue,
): Promise<StoredValue> {
  if (previous) await dropValue(ctx, previous);
  const rest: GenericId<"jgValueParts">[] = [];
  for (const piece of others) rest.push(await ctx.db.insert("jgValueParts", { json: piece }));
  return { format: FORMAT, json, bytes, ...(rest.length > 0 && { rest }) };
}

/** Deletes the parts of a value. Call it before deleting the document that has it. */
export async function dropValue(ctx: JGMutationCtx, { format, rest = [] }: StoredValue): Promise<void> {
  checkFormat(format);
  for (const id of rest) await ctx.db.delete(id);
}

/** Reads a value back exactly. It throws a `LimitError` if the transaction has no room for its parts. */
export async function loadValue<T>(
  ctx: JGQueryCtx,
  { format, json, bytes, rest = [] }: StoredValue,
  faultOf?: FaultFinder,
): Promise<T> {
  checkFormat(format);
  if (rest.length > 0) await requireRoom(ctx, { bytesRead: bytes, databaseQueries: rest.length });
  const pieces = [json];
  for (const id of rest) {
    const part = await ctx.db.get(id);
    if (!part) throw new Error(`The document ${id} of jgValueParts is missing, so a stored value cannot be read.`);
    pieces.push(part.json);
  }
  return parseStored<T>("value", pieces.join(""), faultOf);
}

/** What a later release stored is neither read, replaced nor deleted. */
function checkFormat(format = 1): void {
  if (format <= FORMAT) return;
  throw new Error(
    `A stored value has format ${format}, and this release reads up to ${FORMAT}. Upgrade @jgengine/convex.`,
  );
}
