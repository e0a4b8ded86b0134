import { getOwn, setOwn, valuesEqual } from "../../codec/plainValue.js";
import type { GameServerRecord, PlayerProfileRecord, ServerPersistPlan } from "../../persist/records/hostRecords.js";
import type { RuntimePlayerRow } from "../../persist/records/runtimeRows.js";
import { parseSaveAutoMs, type SaveConfig, saves } from "../../persist/saveConfig.js";
import { drainPendingLeaderboardIncrements } from "./leaderboardQueue.js";
import { createEmptyPlayerRow, type GameRuntimeSnapshot } from "./snapshot.js";

/**
 * Works out what to store of a snapshot's dirty rows. `server` is the record as it was last stored, and `now` is the wall
 * clock. In a shared world that saves profiles, a change to players and chunks alone leaves that record unwritten.
 */
export function planServerPersist(
  server: GameServerRecord,
  snapshot: GameRuntimeSnapshot,
  save: SaveConfig,
  now: number,
): ServerPersistPlan {
  const { gameId, serverId } = server;
  const { dirty, revision } = snapshot;
  const isShared = server.topology === "shared";
  const { increments, session } = drainPendingLeaderboardIncrements(snapshot.server.session);
  const serverState = session === snapshot.server.session ? snapshot.server : { ...snapshot.server, session };

  const profiles: PlayerProfileRecord[] = [];
  const sessionPlayers = { ...server.sessionPlayers };
  for (const userId of dirty.players) {
    const row = getOwn(snapshot.players, userId);
    if (!row) continue;
    const { profile, inServer } = placesOf(row, server, save);
    if (profile) profiles.push({ userId, gameId, playerState: profile, revision, updatedAt: now });
    if (inServer) setOwn(sessionPlayers, userId, inServer);
    else delete sessionPlayers[userId];
  }

  const chunkKeys = saves(save, "chunks") ? dirty.chunks : [];
  const isKept = (chunkKey: string): boolean => Object.hasOwn(snapshot.chunks, chunkKey);
  const stateChanged = !valuesEqual(server.serverState, serverState);
  const playersChanged = !valuesEqual(server.sessionPlayers, sessionPlayers);
  const revisionChanged = revision !== server.revision && (!isShared || stateChanged || playersChanged);
  const any = stateChanged || playersChanged || revisionChanged;
  const { dirtyAt: _dirtyAt, ...clean } = server;
  return {
    server: any ? { ...clean, serverState, sessionPlayers, revision, updatedAt: now, lastSavedAt: now } : server,
    profiles,
    chunks: chunkKeys
      .filter(isKept)
      .map((chunkKey) => ({ serverId, chunkKey, snapshot: snapshot.chunks[chunkKey], updatedAt: now })),
    deletedChunks: chunkKeys.filter((chunkKey) => !isKept(chunkKey)),
    leaderboard: increments.map((increment) =>
      increment.scope === "server" ? { ...increment, serverId: increment.serverId ?? serverId } : increment,
    ),
    changed: { serverState: stateChanged, sessionPlayers: playersChanged, revision: revisionChanged, any },
  };
}

/**
 * Puts members' rows together from their profiles and the world's record. Where a game saves profiles, a member without
 * one starts empty, so that deleting a profile lasts.
 */
export function buildHydratePlayers(
  server: GameServerRecord,
  profiles: Readonly<Record<string, PlayerProfileRecord | null>>,
  userIds: readonly string[] = server.memberUserIds,
): Record<string, RuntimePlayerRow> {
  function rowOf(userId: string): RuntimePlayerRow {
    const profile = getOwn(profiles, userId)?.playerState;
    const inServer = getOwn(server.sessionPlayers, userId);
    if (profile) return { ...profile, session: inServer?.session ?? profile.session ?? {} };
    return (saves(server.save, "player") ? undefined : inServer) ?? createEmptyPlayerRow(userId);
  }
  return Object.fromEntries(userIds.map((userId) => [userId, rowOf(userId)]));
}

/** Whether a world that has been dirty since `dirtyAt` is due for a save that nobody waits for. */
export function shouldAutoSave(
  save: SaveConfig,
  dirtyAt: number | undefined,
  lastSavedAt: number | undefined,
  now: number,
): boolean {
  if (save === "none" || dirtyAt === undefined) return false;
  return lastSavedAt === undefined || now - lastSavedAt >= parseSaveAutoMs(save.auto);
}

function placesOf(
  row: RuntimePlayerRow,
  server: GameServerRecord,
  save: SaveConfig,
): { profile?: RuntimePlayerRow; inServer?: RuntimePlayerRow } {
  if (!saves(save, "player")) return { inServer: row };
  if (server.topology === "shared") return { profile: row };
  const { session = {}, ...profile } = row;
  const hasSession = Object.keys(session).length > 0;
  return { profile, inServer: hasSession ? { ...createEmptyPlayerRow(row.userId), session } : undefined };
}
