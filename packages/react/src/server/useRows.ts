import type { GameRuntimePlayerView, GameRuntimeServerView, RoomView } from "@jgengine/core/host";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "@jgengine/core/runtime/snapshot";
import { useEffect, useMemo, useSyncExternalStore } from "react";
import { useFeed } from "../useFeed.js";
import { ChunkFollower, NO_CHUNKS } from "./chunkFollower.js";
import type { JoinedSession, ServerSession } from "./sessionTypes.js";

/**
 * A command world's own row, as `serverState`, with its members. It is null until it has come.
 * @capability Show a command world's shared state in React
 */
export function useServerView(session: ServerSession | JoinedSession): GameRuntimeServerView<RuntimeServerRow> | null {
  const { backend, serverId = "" } = worldOf(session);
  type Listener = (view: GameRuntimeServerView<RuntimeServerRow> | null) => void;
  const subscribe = useMemo(
    () => backend && ((onChange: Listener) => backend.feeds.subscribeServer(serverId, onChange)),
    [backend, serverId],
  );
  return useFeed(subscribe) ?? null;
}

/**
 * The session's room: whether it still waits for players, how many it has, and its code. It is null without one.
 * @capability Show a waiting room or a join code in React
 */
export function useRoom(session: ServerSession | JoinedSession): RoomView | null {
  const { backend, serverId = "", room } = worldOf(session);
  const subscribe = useMemo(
    () => room && backend?.feeds.subscribeRoom?.bind(backend.feeds, serverId),
    [backend, serverId, room],
  );
  return useFeed(subscribe) ?? room ?? null;
}

/**
 * The player's own row in a command world. It is null until it has come, and for a spectator.
 * @capability Show a player their row in React
 */
export function usePlayerRow(session: ServerSession | JoinedSession): RuntimePlayerRow | null {
  const { backend, serverId = "" } = worldOf(session);
  type Listener = (view: GameRuntimePlayerView | null) => void;
  const subscribe = useMemo(
    () => backend && ((onChange: Listener) => backend.feeds.subscribePlayer({ serverId }, onChange)),
    [backend, serverId],
  );
  return useFeed(subscribe)?.playerState ?? null;
}

/**
 * Those of some chunks that exist and have come, by key. The list may be written inline, and when it changes only the
 * new keys are fetched.
 * @capability Pan over a command world's chunks in React
 */
export function useChunks(
  session: ServerSession | JoinedSession,
  chunkKeys: readonly string[],
): Readonly<Record<string, RuntimeChunkRow>> {
  const { backend, serverId = "" } = worldOf(session);
  const follower = useMemo(() => new ChunkFollower(backend?.feeds, serverId), [backend, serverId]);
  useEffect(() => follower.follow(chunkKeys));
  useEffect(() => () => follower.follow([]), [follower]);
  return useSyncExternalStore(follower.subscribe, follower.read, () => NO_CHUNKS);
}

function worldOf(session: ServerSession | JoinedSession): Partial<JoinedSession> {
  return "backend" in session ? session : {};
}
