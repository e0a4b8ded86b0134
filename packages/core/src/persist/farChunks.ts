import { getOwn } from "../codec/plainValue.js";
import { partsOf, type SnapshotParts } from "../sim/snapshotParts.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import { HOST_PREFIX, type WorldState } from "../state/worldState.js";
import type { FarChunkStore, HostedWorldStore, SyncHostedWorldStore } from "./worldStore.js";

/** The table of a streamed world's unloaded chunks. A host drops a row from memory once it is stored, and never deletes one. */
export const FAR_CHUNKS = { name: `${HOST_PREFIX}farChunks`, visibility: "nobody" } as const;
/** Has a row once there has been a far chunk, after which the world in memory is not all of the world. */
export const HAS_FAR_CHUNKS = { name: `${HOST_PREFIX}hasFarChunks`, visibility: "nobody" } as const;

/** Starts the `chunk` of each stored row that holds a far chunk, and ends with that chunk's key. */
export const FAR_PREFIX = "far:";

/** A world from memory, with the far chunks that only its store has. */
export function withFarChunks(world: SnapshotParts, stored: WorldSnapshot | undefined): SnapshotParts {
  const rowsOf = ({ tables }: SnapshotParts): SnapshotParts["store"] => getOwn(tables, FAR_CHUNKS.name)?.rows ?? [];
  const rows = [...new Map([...(stored ? rowsOf(partsOf(stored)) : []), ...rowsOf(world)])];
  return { ...world, tables: { ...world.tables, [FAR_CHUNKS.name]: { visibility: FAR_CHUNKS.visibility, rows } } };
}

/** Throws if a snapshot would replace the loaded part of a world, while the rest is with its store. */
export function requireWhole({ tables }: WorldState, snapshot: WorldSnapshot): void {
  const isSplit = tables.get("stream:paged")?.size && tables.get(HAS_FAR_CHUNKS.name)?.size;
  if (!isSplit || (snapshot?.tables === undefined && snapshot?.entities === undefined)) return;
  throw new Error(
    "This streamed world has chunks in its store, which a snapshot lacks, so taking one would lose or double things. Import a backup instead.",
  );
}

/** Where a store's far chunks are read from, if it can keep them out of memory. */
export function farStoreOf(store: HostedWorldStore | SyncHostedWorldStore): FarChunkStore | undefined {
  return "commit" in store && store.commit ? store.far : undefined;
}
