import type { RuntimeChunkRow } from "../../persist/records/runtimeRows.js";
import type { GameRuntimePlayerView, GameRuntimeServerView, WorldSyncFrame } from "../protocol/protocol.js";
import type { RoomView } from "../rooms/roomEntry.js";
import type { TopicBoard } from "./topicBoard.js";

/** Ends a subscription. */
export type FeedUnsubscribe = () => void;

/**
 * Joined worlds as JSON. Subscriptions last through reconnections, and by the time that a command resolves they have
 * been told of its writes.
 */
export interface GameRuntimeFeeds {
  /**
   * Calls `onChange` with a world's state, and with null when the membership ends. A command world gives its whole
   * `RuntimeServerRow`. A live one gives a baseline and then diffs, and any later view may be a baseline again.
   */
  subscribeServer<TState = WorldSyncFrame>(
    serverId: string,
    onChange: (view: GameRuntimeServerView<TState> | null) => void,
  ): FeedUnsubscribe;
  /** A room's status, size and attributes, and null when the membership ends. */
  subscribeRoom(serverId: string, onChange: (room: RoomView | null) => void): FeedUnsubscribe;
  /**
   * The client's own row in a command world, and null when it has none.
   * @capability Show a player their row of a command world
   */
  subscribePlayer(world: { serverId: string }, onChange: (view: GameRuntimePlayerView | null) => void): FeedUnsubscribe;
  /**
   * Those of some chunks of a command world that exist, once all are known and whenever one changes. To move a view
   * without fetching again what stays in it, subscribe to the new chunks before leaving the old.
   * @capability Show a region of a command world
   */
  subscribeChunks(
    region: { serverId: string; chunkKeys: readonly string[] },
    onChange: (chunks: RuntimeChunkRow[]) => void,
  ): FeedUnsubscribe;
}

/** The feeds of a client that keeps one board for each world. */
export function createRuntimeFeeds(boardOf: (serverId: string) => Pick<TopicBoard, "subscribe">): GameRuntimeFeeds {
  return {
    subscribeServer: (serverId, onChange) => boardOf(serverId).subscribe({ channel: "server" }, onChange),
    subscribeRoom: (serverId, onChange) => boardOf(serverId).subscribe({ channel: "room" }, onChange),
    subscribePlayer: ({ serverId }, onChange) => boardOf(serverId).subscribe({ channel: "player" }, onChange),
    subscribeChunks({ serverId, chunkKeys }, onChange) {
      const keys = [...new Set(chunkKeys)];
      const known = new Map<string, RuntimeChunkRow | null>();
      const stops = keys.map((chunkKey) =>
        boardOf(serverId).subscribe<RuntimeChunkRow>({ channel: "chunk", chunkKey }, (chunk) => {
          known.set(chunkKey, chunk);
          if (known.size === keys.length) onChange(keys.flatMap((key) => known.get(key) ?? []));
        }),
      );
      if (keys.length === 0) onChange([]);
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
