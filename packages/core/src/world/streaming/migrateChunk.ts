import { checkCallback } from "../../base/checkOptions.js";
import { requireSync } from "../../base/errors.js";
import type { WorldState } from "../../state/worldState.js";

/** The things of one chunk that were stored by an earlier version of the game, and are in the world again. */
export interface StoredThings {
  readonly objectIds: readonly string[];
  readonly entityIds: readonly string[];
}

/** Functions by the version of the game that each upgrades a chunk's things to, from the one before. */
export type ChunkMigrations<C> = Readonly<Record<number, (ctx: C, things: StoredThings) => void>>;

/** The version of the game that a world's loaded part is written for. */
export function versionOf(state: WorldState): number {
  return (state.tables.get("version")?.get("game") as number | undefined) ?? 1;
}

/** Throws unless each is a function, under a version from 2. */
export function checkChunkMigrations<C>(migrations: ChunkMigrations<C>): void {
  if (typeof migrations !== "object" || migrations === null)
    throw new TypeError(`defineStreaming: migrations must be functions by version, not ${String(migrations)}.`);
  for (const [key, migrate] of Object.entries(migrations)) {
    if (!/^[1-9]\d*$/.test(key) || key === "1")
      throw new RangeError(`defineStreaming: migrations has the key ${key}. Each key is a game's version, from 2.`);
    checkCallback(`defineStreaming: migrations[${key}]`, migrate);
  }
}

/** Takes each step after version `from`. A step is given only those of the things that earlier ones left. */
export function migrateThings<C>(
  ctx: C,
  state: WorldState,
  migrations: ChunkMigrations<C>,
  from: number,
  things: StoredThings,
): void {
  for (let next = from + 1; next <= versionOf(state); next++) {
    const objectIds = things.objectIds.filter((id) => state.objects.has(id));
    const entityIds = things.entityIds.filter((id) => state.entities.slots.has(id));
    if (objectIds.length + entityIds.length > 0) requireSync(migrations[next]?.(ctx, { objectIds, entityIds }));
  }
}
