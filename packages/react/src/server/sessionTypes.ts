import type { Outcome, Refusal } from "@jgengine/core";
import type { GameRuntimeFeeds, GameRuntimeTransport, RoomView } from "@jgengine/core/host";
import type { ChatSync, LeaderboardReads } from "@jgengine/core/multiplayer";

/** What a session uses of a backend, such as that of `createWsBackend`. */
export interface SessionBackend {
  readonly transport: GameRuntimeTransport;
  readonly feeds: Omit<GameRuntimeFeeds, "subscribeRoom"> & Partial<Pick<GameRuntimeFeeds, "subscribeRoom">>;
  readonly leaderboards?: LeaderboardReads;
  chatSyncFor?(serverId: string): ChatSync;
  /** The host's clock in milliseconds since 1970, or NaN until it is known. */
  serverNow?(): number;
  close?(): void;
}

/** A session that is in its world. While it is `reconnecting`, rows stay as they were and commands wait. */
export interface JoinedSession<TBackend extends SessionBackend = SessionBackend> {
  readonly status: "joined" | "reconnecting";
  readonly backend: TBackend;
  readonly serverId: string;
  readonly isNew: boolean;
  /** The room as it was at the join, if the game has rooms. `useRoom` follows it. */
  readonly room: RoomView | undefined;
  /** For `ChatPanel`, if the backend has chat. It stays the same through reconnections, as does `run`. */
  readonly chat: ChatSync | undefined;
  run(command: string, input?: unknown): Promise<Outcome>;
}

/** A session, without its `retry`. */
export type SessionState<TBackend extends SessionBackend = SessionBackend> =
  { readonly status: "joining" } | JoinedSession<TBackend> | { readonly status: "failed"; readonly refusal: Refusal };

/** How far a player has got into a world. `failed` is a join that was refused, or a membership that has ended. */
export type ServerSession<TBackend extends SessionBackend = SessionBackend> = SessionState<TBackend> & {
  /** Leaves, if it had joined, and joins again: the same room, if it has been in one. */
  retry(): void;
};
