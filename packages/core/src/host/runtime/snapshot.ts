import { getOwn } from "../../codec/plainValue.js";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "../../persist/records/runtimeRows.js";

/** The `version` of a runtime snapshot. */
export const RUNTIME_SNAPSHOT_VERSION = 1;

/** The rows of a command world that some work may see. Game code gets it frozen, and gives back a changed copy. */
export type GameRuntimeSnapshot = {
  version: number;
  gameId: string;
  /** In one that was loaded on Convex, the version of the game that its rows are of. Rules do not see it. */
  gameVersion?: number;
  serverId: string;
  server: RuntimeServerRow;
  players: Record<string, RuntimePlayerRow>;
  chunks: Record<string, RuntimeChunkRow>;
  /** Rises with each change. */
  revision: number;
  /** What is yet to be saved. The runtime marks each row that a command or hook changed, so game code need not. */
  dirty: { server: boolean; players: string[]; chunks: string[] };
};

/** The row of a world in which nothing has happened. */
export function createEmptyServerRow(): RuntimeServerRow {
  return { entities: [], objects: [], session: {} };
}

/** The row of a player who has nothing. */
export function createEmptyPlayerRow(userId: string): RuntimePlayerRow {
  return { userId, inventories: {}, economy: {}, unlocks: [], session: {} };
}

/** A snapshot with nothing marked dirty. What is left out starts empty. */
export function createRuntimeSnapshot(
  parts: Pick<GameRuntimeSnapshot, "gameId" | "serverId"> &
    Partial<Pick<GameRuntimeSnapshot, "server" | "players" | "chunks" | "revision">>,
): GameRuntimeSnapshot {
  const { gameId, serverId, server = createEmptyServerRow(), players = {}, chunks = {}, revision = 0 } = parts;
  const dirty = { server: false, players: [], chunks: [] };
  return { version: RUNTIME_SNAPSHOT_VERSION, gameId, serverId, server, players, chunks, revision, dirty };
}

/** Whether a snapshot has nothing to save. */
export function isSnapshotClean({ dirty }: GameRuntimeSnapshot): boolean {
  return !dirty.server && dirty.players.length === 0 && dirty.chunks.length === 0;
}

/** The next revision, with more rows marked. */
export function markDirty(
  snapshot: GameRuntimeSnapshot,
  { server = false, players = [], chunks = [] }: Partial<GameRuntimeSnapshot["dirty"]>,
): GameRuntimeSnapshot {
  const { dirty, revision } = snapshot;
  return {
    ...snapshot,
    revision: revision + 1,
    dirty: {
      server: dirty.server || server,
      players: [...new Set([...dirty.players, ...players])],
      chunks: [...new Set([...dirty.chunks, ...chunks])],
    },
  };
}

/** The next revision, with the world's own row marked. */
export function markServerDirty(snapshot: GameRuntimeSnapshot): GameRuntimeSnapshot {
  return markDirty(snapshot, { server: true });
}

/** The next revision, with a player's row marked. */
export function markPlayerDirty(snapshot: GameRuntimeSnapshot, userId: string): GameRuntimeSnapshot {
  return markDirty(snapshot, { players: [userId] });
}

/** Marks the world's own row and every player's, so that a plan writes them all. The revision stays. */
export function markAllPlayersDirty(snapshot: GameRuntimeSnapshot): GameRuntimeSnapshot {
  const marked = markDirty(snapshot, { server: true, players: Object.keys(snapshot.players) });
  return { ...marked, revision: snapshot.revision };
}

/**
 * Replaces a player's row with what `update` makes of it. It throws if the snapshot has no such row.
 * @capability Change a player's row in a command world
 */
export function updatePlayer(
  snapshot: GameRuntimeSnapshot,
  userId: string,
  update: (player: RuntimePlayerRow) => RuntimePlayerRow,
): GameRuntimeSnapshot {
  const player = getOwn(snapshot.players, userId);
  if (!player) {
    const name = JSON.stringify(userId);
    throw new Error(`The snapshot has no player ${name}. Name them in the scope, and check that they were found.`);
  }
  return markPlayerDirty({ ...snapshot, players: { ...snapshot.players, [userId]: update(player) } }, userId);
}

/** Replaces the world's own row with what `update` makes of it. */
export function updateServer(
  snapshot: GameRuntimeSnapshot,
  update: (server: RuntimeServerRow) => RuntimeServerRow,
): GameRuntimeSnapshot {
  return markServerDirty({ ...snapshot, server: update(snapshot.server) });
}
