import { defineTable } from "convex/server";
import { v } from "convex/values";
import { storedValueField } from "./storedValueField.js";

/** The tables of live worlds. Ids are escaped. */
export function worldTables() {
  return {
    jgWorlds: defineTable({
      gameId: v.string(),
      serverId: v.string(),
      /** Counts a game's worlds from 1, so that the newest tells how many there are. */
      ordinal: v.number(),
      /** A world without members sleeps. */
      memberCount: v.number(),
      /** The number of the one chain of scheduled ticks that may step it, and when that is next due. */
      loop: v.number(),
      dueAtMs: v.number(),
      /** Why its members were sent away. The next join that succeeds clears it. */
      fault: v.optional(v.string()),
    })
      .index("by_game_server", ["gameId", "serverId"])
      .index("by_game_ordinal", ["gameId", "ordinal"])
      .index("by_game_members", ["gameId", "memberCount"]),
    /** `x` and `z` are the chunk, for rows that have one. */
    jgWorldPages: defineTable({
      worldId: v.id("jgWorlds"),
      x: v.optional(v.number()),
      z: v.optional(v.number()),
      page: storedValueField,
    }).index("by_world_chunk", ["worldId", "x", "z"]),
    /** Each call of a member writes their seat, so no view reads it, and a tick reads only those that have lapsed. */
    jgWorldSeats: defineTable({
      worldId: v.id("jgWorlds"),
      gameId: v.string(),
      serverId: v.string(),
      userId: v.string(),
      client: v.string(),
      seenAtMs: v.number(),
      /** The calls in the second that `seenAtMs` is in. */
      calls: v.number(),
    })
      .index("by_game_user", ["gameId", "userId", "serverId"])
      .index("by_world_seen", ["worldId", "seenAtMs"]),
    /** Frames that no batch has taken yet. A batch reads none that came after it began, so those do not conflict with it. */
    jgWorldInputs: defineTable({
      worldId: v.id("jgWorlds"),
      userId: v.string(),
      atMs: v.number(),
      frame: v.string(),
    }).index("by_world_time", ["worldId", "atMs"]),
  };
}
