import { defineTable } from "convex/server";
import { v } from "convex/values";

/** The tables of command worlds. Every id in them has been through `escapeText`. */
export function roomTables() {
  return {
    jgValueParts: defineTable({ json: v.string() }),

    // Written only by a join and a leave, so that any query may check it without being run again for each command.
    jgServerMembers: defineTable({
      serverId: v.string(),
      userId: v.string(),
      gameId: v.string(),
      role: v.union(v.literal("player"), v.literal("spectator")),
      joinedAt: v.number(),
    })
      .index("by_server_user", ["serverId", "userId"])
      .index("by_user_game", ["userId", "gameId"]),
  };
}
