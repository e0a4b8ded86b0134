import { type ChunkArea, isPlainObject, type PageChange, type WorldPage } from "@jgengine/core/internal";
import { parseChunkKey } from "@jgengine/core/runtime/worldChunks";
import type { GenericId } from "convex/values";
import { LimitError } from "../storage/limits.js";
import {
  dropValue,
  loadValue,
  type PreparedValue,
  prepareValue,
  requireRoomToStore,
  storeValue,
} from "../storage/storedValue.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";

type WorldId = GenericId<"jgWorlds">;
type PageDoc = JGDoc<"jgWorldPages">;

/** How large a world may grow. */
export interface WorldSize {
  readonly bytes: number;
  readonly pages: number;
}

/** One page's write, known to fit. */
export interface PageWrite {
  readonly doc?: PageDoc;
  readonly next?: PreparedValue;
  readonly chunk: string;
}

// A call reads all of a world, and reads again each page that it rewrites, within a transaction's 16 MiB.
/** What a command or a join may make of a world. */
export const SIZE_FOR_PLAYERS: WorldSize = { bytes: 5 * 2 ** 20, pages: 6000 };
/** What ticks and leaves may. It is more, so that a world which players have filled still runs. */
export const SIZE_FOR_TICKS: WorldSize = { bytes: 6 * 2 ** 20, pages: 7000 };
/** A wider view is read in one query of all chunks. */
const MAX_COLUMNS = 64;

/** The documents of all of a world's pages. */
export function findPages(ctx: JGQueryCtx, worldId: WorldId): Promise<PageDoc[]> {
  return ctx.db
    .query("jgWorldPages")
    .withIndex("by_world_chunk", (q) => q.eq("worldId", worldId))
    .collect();
}

/** Those of the rows that have no position. */
export function findUnplacedPages(ctx: JGQueryCtx, worldId: WorldId): Promise<PageDoc[]> {
  return ctx.db
    .query("jgWorldPages")
    .withIndex("by_world_chunk", (q) => q.eq("worldId", worldId).eq("x", undefined))
    .collect();
}

/** Those of an area, or without one, of all chunks. */
export async function findPlacedPages(ctx: JGQueryCtx, worldId: WorldId, area?: ChunkArea): Promise<PageDoc[]> {
  const pages = () => ctx.db.query("jgWorldPages");
  if (!area || area.maxX - area.minX >= MAX_COLUMNS) {
    return pages()
      .withIndex("by_world_chunk", (q) => q.eq("worldId", worldId).gte("x", -Number.MAX_VALUE))
      .collect();
  }
  const columns = Array.from({ length: area.maxX - area.minX + 1 }, (_none, at) =>
    pages()
      .withIndex("by_world_chunk", (q) =>
        q
          .eq("worldId", worldId)
          .eq("x", area.minX + at)
          .gte("z", area.minZ)
          .lte("z", area.maxZ),
      )
      .collect(),
  );
  return (await Promise.all(columns)).flat();
}

/** The pages that documents hold, in their order. */
export async function readPages(ctx: JGQueryCtx, docs: readonly PageDoc[]): Promise<WorldPage[]> {
  const pages: WorldPage[] = [];
  for (const doc of docs) {
    const page = await loadValue<unknown>(ctx, doc.page);
    if (!isPage(page)) throw new Error(`The document ${doc._id} of jgWorldPages is damaged. Restore it from a backup.`);
    pages.push(page);
  }
  return pages;
}

function isPage(page: unknown): page is WorldPage {
  if (!isPlainObject(page) || typeof page.table !== "string" || typeof page.chunk !== "string") return false;
  return Array.isArray(page.rows) && page.rows.every((row) => Array.isArray(row) && typeof row[0] === "string");
}

/** Encodes changes to `docs`. It throws a `LimitError` if a row, the world or the transaction would be too large. */
export async function preparePages(
  ctx: JGMutationCtx,
  docs: readonly PageDoc[],
  changes: readonly PageChange[],
  limit: WorldSize,
): Promise<PageWrite[]> {
  const writes = changes.map(({ index, page }) => ({
    doc: index === undefined ? undefined : docs[index],
    // Only a page of one row grows large. Its key is not told to the caller, who may not be meant to know it.
    next: page && prepareValue(`A row of the table ${JSON.stringify(page.table)}`, page),
    chunk: page?.chunk ?? "",
  }));
  const before = { bytes: docs.reduce((sum, { page }) => sum + page.bytes, 0), pages: docs.length };
  const after = { ...before };
  for (const { doc, next } of writes) {
    after.bytes += (next?.bytes ?? 0) - (doc?.page.bytes ?? 0);
    after.pages += Number(!doc) - Number(!next);
  }
  for (const unit of ["bytes", "pages"] as const) {
    if (after[unit] <= Math.max(limit[unit], before[unit])) continue;
    const detail = `The world would take ${after[unit]} ${unit}, and the limit is ${limit[unit]}.`;
    throw new LimitError({ reason: "world-too-large", detail });
  }
  await requireRoomToStore(
    ctx,
    writes.map(({ doc, next }) => ({ next, previous: doc?.page })),
  );
  return writes;
}

/** Makes writes that `preparePages` gave. */
export async function writePages(ctx: JGMutationCtx, worldId: WorldId, writes: readonly PageWrite[]): Promise<void> {
  for (const { doc, next, chunk } of writes) {
    if (next) {
      const page = await storeValue(ctx, next, doc?.page);
      const at = parseChunkKey(chunk);
      if (doc) await ctx.db.patch(doc._id, { page });
      else await ctx.db.insert("jgWorldPages", { worldId, page, ...(at && { x: at.cx, z: at.cz }) });
    } else if (doc) {
      await dropValue(ctx, doc.page);
      await ctx.db.delete(doc._id);
    }
  }
}
