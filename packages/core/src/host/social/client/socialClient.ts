import type { LeaderboardEntry } from "../../../persist/records/hostRecords.js";
import type { ChatMessage, ChatSendOutcome, ChatSync } from "../chat/chatPolicy.js";
import type { GameRuntimeFeedView } from "../feeds/feedPolicy.js";
import type { PresenceSync } from "../presence/playerPose.js";
import type { VoiceSignal, WsVoiceParticipant } from "../socialProtocol.js";

/** The chat of every world that a client has joined. */
export interface WsChatSync {
  /** Calls `onChange` with a channel's history, oldest first, and again with each change. Gives a way to stop. */
  subscribe(serverId: string, channelId: string, onChange: (messages: ChatMessage[]) => void): () => void;
  /** Waits through a reconnection, and posts once. */
  send(serverId: string, channelId: string, body: string): Promise<ChatSendOutcome>;
}

/** Voice channels, and the signals that set up audio between their members. `joinVoice` does all of it for you. */
export interface WsVoiceSync {
  /** Calls `onChange` with who is in a channel, and with nobody when the membership ends. Gives a way to stop. */
  subscribe(serverId: string, channelId: string, onChange: (participants: WsVoiceParticipant[]) => void): () => void;
  /** Lasts through reconnections. */
  join(serverId: string, channelId: string, streamId?: string): Promise<void>;
  leave(serverId: string, channelId: string): Promise<void>;
  /** Names the stream that this user sends to a channel that they are in. */
  publish(serverId: string, channelId: string, streamId: string): Promise<void>;
  /** Sends plain data to the member of a channel whose `sessionId` is `to`. */
  signal(serverId: string, channelId: string, to: string, signal: unknown): Promise<void>;
  /** Hears the signals for this user, each after the list of participants that has its sender. Gives a way to stop. */
  subscribeSignals(serverId: string, channelId: string, onSignal: (signal: VoiceSignal) => void): () => void;
}

/** The leaderboards of the game whose world `serverId` the client has joined. Only game code adds to them. */
export interface LeaderboardReads {
  /** Highest first. `scope` defaults to `global`, and `limit` to 100, which is also the most. */
  getTop(query: {
    serverId: string;
    stat: string;
    scope?: "global" | "server";
    limit?: number;
  }): Promise<LeaderboardEntry[]>;
  /** This user's totals of the scope `profile`, by stat. */
  getProfile(query: { serverId: string }): Promise<Record<string, number>>;
}

/**
 * Chat, feeds, leaderboards, presence and voice, as a client has them. Subscriptions may be made before the join, and
 * last through reconnections. A call that has no outcome to give rejects, with an error whose `cause` is the refusal.
 */
export interface SocialClient {
  /** Who the host takes this client to be. */
  readonly userId: string | undefined;
  /** @capability Let players chat */
  readonly chatSync: WsChatSync;
  /** The chat of one world. It is a new object each time. */
  chatSyncFor(serverId: string): ChatSync;
  /** @capability Show players to each other without a shared simulation */
  readonly presenceSync: PresenceSync;
  readonly voiceSync: WsVoiceSync;
  /** @capability Read a leaderboard */
  readonly leaderboards: LeaderboardReads;
  readonly feeds: {
    /** Calls `onChange` with a feed's newest entries, and again with each change. Gives a way to stop. */
    subscribeFeed(
      feed: { serverId: string; action: string },
      onChange: (view: GameRuntimeFeedView) => void,
    ): () => void;
  };
  /**
   * Adds plain data to a feed that the host allows, and resolves once it is stored.
   * @capability Share a feed of recent happenings
   */
  pushFeedEntry(change: { serverId: string; action: string; entry: unknown }): Promise<void>;
}
