import { getOwn } from "../../codec/plainValue.js";
import type { RuntimeChunkRow } from "../../persist/records/runtimeRows.js";
import { type GameRuntimeSnapshot, markDirty } from "./snapshot.js";

/** The row of a chunk in which nothing stands. */
export function createEmptyChunkRow(chunkKey: string): RuntimeChunkRow {
  return { chunkKey, objects: [], entities: [] };
}

/** Puts a chunk in a snapshot, and marks it. */
export function setChunk(snapshot: GameRuntimeSnapshot, chunkKey: string, chunk: RuntimeChunkRow): GameRuntimeSnapshot {
  return markDirty({ ...snapshot, chunks: { ...snapshot.chunks, [chunkKey]: chunk } }, { chunks: [chunkKey] });
}

/**
 * Replaces a chunk with what `update` makes of it, or of an empty one.
 * @capability Change a region of a command world
 */
export function updateChunk(
  snapshot: GameRuntimeSnapshot,
  chunkKey: string,
  update: (chunk: RuntimeChunkRow) => RuntimeChunkRow,
): GameRuntimeSnapshot {
  return setChunk(snapshot, chunkKey, update(getOwn(snapshot.chunks, chunkKey) ?? createEmptyChunkRow(chunkKey)));
}

/** Takes a chunk out of a snapshot, and so out of the store. */
export function deleteChunk(snapshot: GameRuntimeSnapshot, chunkKey: string): GameRuntimeSnapshot {
  const { [chunkKey]: _deleted, ...chunks } = snapshot.chunks;
  return markDirty({ ...snapshot, chunks }, { chunks: [chunkKey] });
}
