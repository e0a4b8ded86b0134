import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import type { HostPersistence } from "./records/hostPersistence.js";
import type { WorldClaim, WorldClaimant } from "./worldClaim.js";

export type { WorldClaim, WorldClaimant };

/** Everything that is saved of one hosted world. */
export interface HostedWorldRecord {
  snapshot: WorldSnapshot;
  /** Rises with each save of a changed world, and never goes down. */
  revision: number;
}

/** One row of a saved world. `table` and `key` identify it; both may be any JavaScript string. */
export interface StoredRow {
  readonly table: string;
  readonly key: string;
  /** The chunk that the row stands in, as `"cx,cz"`, or `""` if it has no position. It changes as the row moves. A row that holds an unloaded chunk has `"far:cx,cz"`. */
  readonly chunk: string;
  /** Plain data, or `undefined` in a commit that deletes the row. */
  readonly value: unknown;
}

/** The rows that changed between two revisions of a world. */
export interface WorldCommit {
  /** The stored revision that these rows apply to. A store that holds another one must refuse the commit. */
  readonly baseRevision: number;
  readonly revision: number;
  readonly rows: readonly StoredRow[];
}

/**
 * Where one hosted world is kept. `load` and `save` are enough. A world makes one call at a time, and after a failed
 * write its next write is a whole `save`.
 * @capability Save to a database of my own
 */
export interface HostedWorldStore {
  /** Gives null only if nothing was ever saved. Data that cannot be read must reject. */
  load(): Promise<HostedWorldRecord | null>;
  /** Replaces the stored world, all or nothing, and resolves once that would survive a power cut. */
  save(record: HostedWorldRecord): Promise<void>;
  /** Stores only what changed, as atomically and durably as `save`. Called only once a record exists. */
  commit?(commit: WorldCommit): Promise<void>;
  /**
   * For stores that several hosts share: takes the world's lease unless another host's is still live, and keeps it
   * renewed until `close`. A host calls it before `load`. Once another has claimed the world, every write is refused.
   */
  claim?(claimant: WorldClaimant): Promise<WorldClaim>;
  /** Lets a streamed world keep its unloaded chunks out of memory. It needs `commit`. */
  readonly far?: FarChunkStore;
  /** Removes the world for good, all or nothing, and keeps its lease. `keepEmptyRoomsMs` needs it. */
  delete?(): Promise<void>;
  /** Releases files, locks or leases when the world unloads. A later `load` opens the store again. */
  close?(): Promise<void>;
}

/** Reads the unloaded chunks of a streamed world. Each is one ordinary row, whose `chunk` is `far:` and its key. */
export interface FarChunkStore {
  /** As the store's `load`, and called in its place, but it may leave those rows out. */
  loadNear(): Promise<HostedWorldRecord | null>;
  /** The stored value of the row of a chunk, or undefined. It may be called during a write, but not one of that row. */
  read(chunkKey: string): Promise<unknown>;
  /** The whole stored world, without opening the store again. Only a whole save needs it, as after a failed write. */
  readWorld(): Promise<HostedWorldRecord | null>;
}

/** A store that answers at once, for tests that run without awaiting. */
export interface SyncHostedWorldStore {
  load(): HostedWorldRecord | null;
  save(record: HostedWorldRecord): void;
}

/** The stores of all the worlds of a server. */
export interface WorldPersistence {
  /** Gives the store of one world. Both ids may be any string. */
  store(world: { gameId: string; serverId: string }): HostedWorldStore;
  /** Where the server keeps command worlds, and lists of rooms, chat, feeds and leaderboards. Defaults to memory. */
  readonly records?: HostPersistence;
  /** Called before the server accepts anyone, so that a store it cannot have is reported at start-up. */
  open?(): Promise<void>;
  /** Rejects if the store could not take a write now. It changes nothing. Readiness calls it, once a second at most. */
  check?(): Promise<void>;
  /** Called after the server's last save. */
  close?(): Promise<void>;
}

/** A world that was found in a folder or a database. */
export interface StoredWorld {
  /** Its file's name, or its name in the database. */
  readonly name: string;
  /** Null if the store does not say, as when a file's name holds only a hash of it. */
  readonly gameId: string | null;
  readonly serverId: string | null;
  /** Reads one consistent cut, even while a host runs the world. It takes no lock and writes nothing. */
  read(): Promise<HostedWorldRecord | null>;
}
