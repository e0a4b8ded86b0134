import { defineTable } from "convex/server";
import { v } from "convex/values";
import { storedValueField } from "./storedValueField.js";

/** The tables of presence, chat, leaderboards, rate limits, client errors and saves. Their texts are escaped. */
export function socialTables() {
  const optionalText = v.optional(v.string());
  return {
    jgPoses: defineTable({
      serverId: v.string(),
      userId: v.string(),
      ownerActorId: optionalText,
      homeGameId: v.string(),
      kind: v.string(),
      label: optionalText,
      sessionId: optionalText,
      chunkKey: v.string(),
      position: v.object({ x: v.number(), y: v.number(), z: v.number() }),
      rotationY: v.number(),
      rotationPitch: v.number(),
      /** As JSON, since a tag may have any name. */
      appearance: optionalText,
      lastSeenAt: v.number(),
      /** When a pose was last synced, and up to when the time for moving is used. */
      syncedAt: v.optional(v.number()),
      spentUntilMs: v.number(),
      snapshotAt: v.number(),
      onlineId: v.id("jgOnline"),
      onlineAt: v.number(),
    })
      .index("by_server_user", ["serverId", "userId"])
      .index("by_server_chunk", ["serverId", "chunkKey"])
      .index("by_user_seen", ["userId", "lastSeenAt"])
      .index("by_seen", ["lastSeenAt"]),

    // The part of a pose that is seldom written. A mutation that read a page of poses would conflict with every step.
    jgOnline: defineTable({
      serverId: v.string(),
      userId: v.string(),
      homeGameId: v.string(),
      onlineUntil: v.number(),
      displacedSessionIds: v.array(v.string()),
    }),

    jgChatMessages: defineTable({
      serverId: v.string(),
      channelId: v.string(),
      userId: v.string(),
      authorName: optionalText,
      body: v.string(),
      at: v.number(),
      /** Counts the author's lines, over all worlds. */
      serial: v.number(),
    })
      .index("by_server_channel", ["serverId", "channelId"])
      .index("by_user_serial", ["userId", "serial"])
      .index("by_at", ["at"]),

    jgChatChannels: defineTable({ serverId: v.string(), channelId: v.string() }).index("by_server_channel", [
      "serverId",
      "channelId",
    ]),

    // `debt` is the total negated, so that the index has the highest first, and of equals the one that was made first.
    jgLeaderboardRows: defineTable({ board: v.string(), stat: v.string(), userId: v.string(), debt: v.number() })
      .index("by_board_user", ["board", "userId", "stat"])
      .index("by_rank", ["board", "stat", "debt"]),

    jgRateLimits: defineTable({ key: v.string(), count: v.number(), resetAt: v.number() })
      .index("by_key", ["key"])
      .index("by_reset", ["resetAt"]),

    jgClientErrors: defineTable({
      userId: v.string(),
      at: v.number(),
      message: v.string(),
      kind: optionalText,
      stack: optionalText,
      componentStack: optionalText,
      url: optionalText,
      pathname: optionalText,
      userAgent: optionalText,
      agentPrompt: optionalText,
    }).index("by_at", ["at"]),

    jgSaves: defineTable({ userId: v.string(), key: v.string(), value: storedValueField }).index("by_user_key", [
      "userId",
      "key",
    ]),

    jgSaveUsage: defineTable({ userId: v.string(), saves: v.number(), bytes: v.number() }).index("by_user", ["userId"]),
  };
}
