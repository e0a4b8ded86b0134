import type { ChatMessage, ChatSendOutcome } from "@jgengine/core/multiplayer";
import type { LeaderboardEntry, LeaderboardScope } from "@jgengine/core/runtime/hostPersistence";
import type { DefaultFunctionArgs, FunctionReference } from "convex/server";
import type { PresenceListRow, PresenceSyncResult, WirePose } from "./presence/presenceRows.js";

type Query<TArgs extends DefaultFunctionArgs, TResult> = FunctionReference<"query", "public", TArgs, TResult>;
type Mutation<TArgs extends DefaultFunctionArgs, TResult> = FunctionReference<"mutation", "public", TArgs, TResult>;

/** The arguments that name a world, and who the caller claims to be. */
export type InWorld = { serverId: string; externalId?: string };

/** The arguments of `presence.sync`. */
export type PresenceSyncArgs = InWorld & { pose: WirePose; sessionId?: string; label?: string };

/** The arguments of `leaderboard.getTop`. */
export type LeaderboardTopArgs = {
  gameId: string;
  stat: string;
  scope: LeaderboardScope;
  serverId?: string;
  limit?: number;
  externalId?: string;
};

/** One of a player's `profile` totals. A list of them stands for an object, since a stat may have any name. */
export type ProfileTotal = { stat: string; value: number };

/** The functions of `convex/presence.ts`, `convex/chat.ts` and `convex/leaderboard.ts`. */
export type ConvexSocialApi = {
  presence: {
    list: Query<InWorld & { viewerChunkKey?: string }, PresenceListRow[]>;
    sync: Mutation<PresenceSyncArgs, PresenceSyncResult | null>;
  };
  chat: {
    messages: Query<InWorld & { channelId: string }, ChatMessage[]>;
    sendMessage: Mutation<InWorld & { channelId: string; body: string }, ChatSendOutcome>;
  };
  leaderboard: {
    getTop: Query<LeaderboardTopArgs, LeaderboardEntry[]>;
    getProfile: Query<{ gameId: string; externalId?: string }, ProfileTotal[]>;
  };
};
