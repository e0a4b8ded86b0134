// A command world never has all of its rows loaded, so each row carries the version of the game that stored it, and is
// brought up to date as it is read. Version 1 has no mark. Game code and clients never see the mark.

import { checkCallbacks, checkOptions } from "../../base/checkOptions.js";
import { messageOf } from "../../base/errors.js";
import { describeValue, isPlainObject } from "../../codec/plainValue.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { GameServerRecord, PlayerProfileRecord } from "../../persist/records/hostRecords.js";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "../../persist/records/runtimeRows.js";
import { saves } from "../../persist/saveConfig.js";
import { checkRow, SHAPES, seal } from "./runScoped.js";

/** Brings rows from the version before to one version. Each function must be pure. A kind that is left out stays as it is. */
export interface RowMigration {
  server?(row: RuntimeServerRow): RuntimeServerRow;
  player?(row: RuntimePlayerRow): RuntimePlayerRow;
  chunk?(row: RuntimeChunkRow): RuntimeChunkRow;
}

/** The calls with which a loaded command world reads and writes its rows. */
export type RowRecords = Pick<
  HostPersistence,
  | "savePlan"
  | "loadMember"
  | "loadMembers"
  | "loadProfile"
  | "takeProfile"
  | "loadChunks"
  | "release"
  | "deleteServer"
  | "forgetMembers"
>;

interface Versioned {
  readonly gameId: string;
  readonly version?: number;
  readonly migrations?: Readonly<Record<number, RowMigration>>;
}

type Row = RuntimeServerRow | RuntimePlayerRow | RuntimeChunkRow;
type Kind = keyof RowMigration;
type Convert = <T extends Row>(kind: Kind, row: T) => T;

const KINDS = ["server", "player", "chunk"] as const;

/** Throws at a step that is not a `RowMigration`. */
export function checkRowMigration(name: string, step: RowMigration): void {
  checkOptions(name, step, KINDS);
  checkCallbacks(`${name}.`, step, KINDS);
}

/** A world's stored record, with its rows at the game's version. */
export function upgradeRecord(game: Versioned, record: GameServerRecord): GameServerRecord {
  return convertRecord(record, (kind, row) => upgrade(game, kind, row));
}

/** A view of some records in which every row is at the game's version. */
export function migratingRecords(records: HostPersistence, game: Versioned): RowRecords {
  const { version = 1 } = game;
  const mark: Convert = (_kind, row) => ({ ...row, gameVersion: version });
  const upgraded = <T extends PlayerProfileRecord>(profile: T | null): T | null =>
    profile && { ...profile, playerState: upgrade(game, "player", profile.playerState) };
  return {
    loadMember: (query) => records.loadMember(query),
    loadMembers: (serverId) => records.loadMembers(serverId),
    release: records.release?.bind(records),
    deleteServer: records.deleteServer?.bind(records),
    forgetMembers: records.forgetMembers?.bind(records),
    loadProfile: (query) => records.loadProfile(query).then(upgraded),
    takeProfile: (query) => records.takeProfile(query).then(upgraded),
    loadChunks: async (serverId, keys) =>
      (await records.loadChunks(serverId, keys)).map((chunk) => ({
        ...chunk,
        snapshot: upgrade(game, "chunk", chunk.snapshot),
      })),
    savePlan(plan) {
      if (version === 1) return records.savePlan(plan);
      return records.savePlan({
        ...plan,
        server: convertRecord(plan.server, mark),
        profiles: plan.profiles.map((profile) => ({ ...profile, playerState: mark("player", profile.playerState) })),
        chunks: plan.chunks.map((chunk) => ({ ...chunk, snapshot: mark("chunk", chunk.snapshot) })),
      });
    },
  };
}

function convertRecord(record: GameServerRecord, convert: Convert): GameServerRecord {
  // Beside profiles, these rows are stubs that hold only a visit's `session`.
  const areWhole = !saves(record.save, "player");
  const players = Object.entries(record.sessionPlayers).map(([userId, row]) => [
    userId,
    areWhole ? convert("player", row) : row,
  ]);
  return { ...record, serverState: convert("server", record.serverState), sessionPlayers: Object.fromEntries(players) };
}

function upgrade<T extends Row>(game: Versioned, kind: Kind, stored: T): T {
  const { gameVersion, ...unmarked } = stored as T & { gameVersion?: number };
  return upgradeRow(game, kind, unmarked as unknown as T, gameVersion);
}

/** Brings a row that version `saved` stored to the game's version. It throws if that is older, or if a step fails. */
export function upgradeRow<T extends Row>(game: Versioned, kind: Kind, stored: T, saved = 1): T {
  const { gameId, version = 1, migrations = {} } = game;
  if (saved === version) return stored;
  const { userId, chunkKey } = stored as { userId?: string; chunkKey?: string };
  const identity = { server: {}, player: { userId }, chunk: { chunkKey } }[kind] as Record<string, string>;
  const name = [kind, ...Object.values(identity).map(describeValue)].join(" ");
  const subject = `The row of ${name} is from version ${saved} of "${gameId}"`;
  if (!(saved < version))
    throw new Error(`${subject}, which is newer than this version, ${version}. It was not changed.`);
  let row = stored;
  for (let next = saved + 1; next <= version; next++) {
    const migrate = migrations[next]?.[kind] as ((row: T) => T) | undefined;
    if (!migrate) continue;
    try {
      row = migrate(seal(row, kind));
      if (!isPlainObject(row)) throw new TypeError(`It gave ${describeValue(row)}, and must give the next row.`);
      checkRow(kind, seal(row, kind), SHAPES[kind], identity);
    } catch (cause) {
      throw new Error(`${subject}, and was not changed, as the migration to ${next} failed: ${messageOf(cause)}`, {
        cause,
      });
    }
  }
  return row;
}
