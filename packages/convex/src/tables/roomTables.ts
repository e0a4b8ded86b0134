import { defineTable } from "convex/server";
import { v } from "convex/values";
import { storedValueField } from "./storedValueField.js";

/** A row of game code, and the version of the game that stored it. Version 1 has no mark. */
const rowFields = { state: storedValueField, gameVersion: v.optional(v.number()) };

/**
 * The tables of command worlds. Every id in them has been through `escapeText`. They are parted by who writes them,
 * since a write runs again each query that read the document, and conflicts with each mutation that did.
 */
export function roomTables() {
  return {
    jgValueParts: defineTable({ json: v.string() }),

    // Read by every command, and written only when `snapshot.server` changes.
    jgGameServers: defineTable({
      serverId: v.string(),
      gameId: v.string(),
      revision: v.number(),
      ...rowFields,
      updatedAt: v.number(),
    }).index("by_server", ["serverId"]),

    // A world as a room. Joins and leaves write it, and no command reads it.
    jgServerCapacity: defineTable({
      serverId: v.string(),
      gameId: v.string(),
      status: v.union(v.literal("open"), v.literal("running"), v.literal("closed")),
      isListed: v.boolean(),
      isClosed: v.boolean(),
      /** Minus the number of players, so that an index has the fullest first, and among equals the oldest. */
      rank: v.number(),
      attributesJson: v.string(),
      /** The normalized join code. */
      codeKey: v.optional(v.string()),
      /** When an empty world loses the chunks that its game does not save. Zero once that has begun. */
      forgetAt: v.optional(v.number()),
      updatedAt: v.number(),
    })
      .index("by_server", ["serverId"])
      .index("by_listing", ["gameId", "isListed", "isClosed", "rank"])
      .index("by_rank", ["gameId", "rank"])
      .index("by_code", ["gameId", "codeKey", "isClosed"])
      .index("by_forget", ["forgetAt"]),

    // Only worlds that have players and an `onTick` have one.
    jgServerTicks: defineTable({ serverId: v.string(), dueAt: v.number() })
      .index("by_server", ["serverId"])
      .index("by_due", ["dueAt"]),

    // Written only by a join and a leave, so that any query may check it without being run again for each command.
    jgServerMembers: defineTable({
      serverId: v.string(),
      userId: v.string(),
      gameId: v.string(),
      role: v.union(v.literal("player"), v.literal("spectator")),
      joinedAt: v.number(),
      /** The client that joined last, if it named itself. */
      client: v.optional(v.string()),
    })
      .index("by_server_user", ["serverId", "userId"])
      .index("by_server_role", ["serverId", "role"])
      .index("by_user_game", ["userId", "gameId"]),

    // What a member's own calls write. It outlasts the membership, so that a retry after a new join applies once.
    jgMemberRecords: defineTable({
      serverId: v.string(),
      userId: v.string(),
      /** When a silent member is taken out. */
      expiresAt: v.optional(v.number()),
      endedBy: v.optional(v.string()),
      windowAt: v.number(),
      calls: v.number(),
      ledger: storedValueField,
    })
      .index("by_server_user", ["serverId", "userId"])
      .index("by_expiry", ["expiresAt"]),

    jgPlayerProfiles: defineTable({
      gameId: v.string(),
      userId: v.string(),
      /** Empty for a profile. Where a game saves no players, it is the world, and the row goes when they leave. */
      keptIn: v.string(),
      /** The only world that may load the row. */
      heldBy: v.string(),
      ...rowFields,
      updatedAt: v.number(),
    }).index("by_game_user", ["gameId", "userId", "keptIn"]),

    jgWorldChunks: defineTable({
      serverId: v.string(),
      chunkKey: v.string(),
      ...rowFields,
      updatedAt: v.number(),
    }).index("by_server_chunk", ["serverId", "chunkKey"]),

    jgFeeds: defineTable({ serverId: v.string(), action: v.string(), entries: storedValueField }).index(
      "by_server_action",
      ["serverId", "action"],
    ),
  };
}
