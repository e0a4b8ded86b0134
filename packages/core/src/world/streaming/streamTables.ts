import type { SceneEntity, SceneObject, StatValueMap } from "../../state/sceneTypes.js";
import type { Table } from "../../state/table.js";
import type { Visibility } from "../../state/visibility.js";
import type { WorldState } from "../../state/worldState.js";

/** An entity that is out of the world, with its stats and its rows of other tables. */
export interface PackedEntity {
  readonly entity: SceneEntity;
  readonly stats: StatValueMap;
  readonly rows: readonly (readonly [table: string, visibility: Visibility, value: unknown])[];
}

/** A row that names entities, such as a joint, and is out of the world with them. */
export interface PackedTie {
  readonly table: string;
  readonly visibility: Visibility;
  readonly key: string;
  readonly row: Readonly<Record<string, unknown>>;
}

/** A chunk that is in the world. */
export interface LoadedChunk {
  readonly populated: boolean;
  /** How many objects its generator gave when it came. A later release may give more, which nobody has removed. */
  readonly generated: number;
}

/** How an unloaded chunk differs from what its generator gives. */
export interface PackedChunk {
  /** Whether its generated entities have been spawned, which happens once. */
  readonly populated: boolean;
  /** The generated objects that were removed, moved or changed. */
  readonly removed: readonly string[];
  readonly objects: readonly SceneObject[];
  readonly entities: readonly PackedEntity[];
  readonly ties?: readonly PackedTie[];
  /** The version of the game that stored its objects and entities, if it has any and that is not 1. */
  readonly version?: number;
}

/**
 * The tables of a streamed world, by chunk key. A chunk is in just one place: in the world, in `packed`, or with the
 * host. Each move is one transaction, so a save never holds it twice or not at all.
 */
export interface StreamTables {
  readonly loaded: Table<LoadedChunk>;
  /** Null for a chunk that is known to be as it was generated. */
  readonly packed: Table<PackedChunk | null>;
  /** The chunks that the world is waiting for its host to put in `packed`. */
  readonly wanted: Table<true>;
  /** Has a row while a host keeps packed chunks, so that one that is not in `packed` is unknown and not unchanged. */
  readonly paged: Table<true>;
}

/** Declares them. */
export function streamTables(state: WorldState): StreamTables {
  return {
    loaded: state.table({ name: "stream:loaded", visibility: "nobody" }),
    packed: state.table({ name: "stream:packed", visibility: "nobody" }),
    wanted: state.table({ name: "stream:wanted", visibility: "nobody" }),
    paged: state.table({ name: "stream:paged", visibility: "nobody" }),
  };
}

/** Whether a world's game has streaming. */
export function isStreamed(state: WorldState): boolean {
  return state.tables.get("stream:loaded")?.defined === true;
}
