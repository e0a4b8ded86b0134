import { checkOptions } from "@jgengine/core/internal";
import { LEADERBOARD_TOP_LIMIT, type LeaderboardEntry } from "@jgengine/core/runtime/hostPersistence";
import type { RegisteredQuery } from "convex/server";
import { v } from "convex/values";
import { authModeOf, type JgAuthMode, resolveUserId } from "../../identity.js";
import { findMember, membershipsOf } from "../../rooms/findMember.js";
import { escapeText, unescapeText } from "../../storage/escapeText.js";
import { query } from "../../tables/functionBuilders.js";
import type { JGDoc, JGQueryCtx } from "../../tables/jgengineTables.js";
import { malformed } from "../refusals.js";
import type { LeaderboardTopArgs, ProfileTotal } from "../socialApi.js";
import { boardKey, findScore } from "./scores.js";

const MAX_PROFILE_TOTALS = 1000;

/**
 * The functions of `convex/leaderboard.ts`. Only someone who is in a world of the game reads anything, a `server` board
 * needs that world, and a `profile` total is only its player's. No client writes a total.
 * @capability Serve leaderboards from Convex
 */
export function createLeaderboardFunctions(options: { auth?: JgAuthMode } = {}): {
  getTop: RegisteredQuery<"public", LeaderboardTopArgs, Promise<LeaderboardEntry[]>>;
  getProfile: RegisteredQuery<"public", { gameId: string; externalId?: string }, Promise<ProfileTotal[]>>;
} {
  checkOptions("createLeaderboardFunctions", options, ["auth"]);
  const auth = authModeOf(options.auth);
  const inGame = { gameId: v.string(), externalId: v.optional(v.string()) };

  /** The caller's id, if they are in any world of the game. */
  async function findPlayer(ctx: JGQueryCtx, gameId: string, externalId: string | undefined): Promise<string | null> {
    const userId = await resolveUserId(ctx, auth, externalId);
    if (userId === null) return null;
    return (await membershipsOf(ctx, unescapeText(gameId), userId, 1)).length > 0 ? userId : null;
  }

  return {
    getTop: query({
      args: {
        ...inGame,
        stat: v.string(),
        scope: v.union(v.literal("global"), v.literal("server"), v.literal("profile")),
        serverId: v.optional(v.string()),
        limit: v.optional(v.number()),
      },
      async handler(ctx, { gameId, stat, scope, serverId, limit = LEADERBOARD_TOP_LIMIT, externalId }) {
        const places = Math.min(limit, LEADERBOARD_TOP_LIMIT);
        if (!Number.isInteger(places) || places < 0) throw malformed("limit must be a whole number from 0.");
        if (scope === "server" && serverId === undefined) throw malformed('The scope "server" needs a serverId.');
        const userId = await findPlayer(ctx, gameId, externalId);
        if (userId === null || places === 0) return [];
        const world = scope === "server" ? unescapeText(serverId ?? "") : null;
        if (world !== null && !(await findMember(ctx, world, userId))) return [];
        const board = boardKey(unescapeText(gameId), scope, world);
        const ranked = ctx.db
          .query("jgLeaderboardRows")
          .withIndex("by_rank", (q) => q.eq("board", board).eq("stat", stat));
        const rows =
          scope === "profile"
            ? [await findScore(ctx, { board, stat, userId: escapeText(userId) })]
            : await ranked.take(places);
        return rows.flatMap((row) => (row ? [{ userId: row.userId, value: totalOf(row) }] : []));
      },
    }),
    getProfile: query({
      args: inGame,
      async handler(ctx, { gameId, externalId }) {
        const userId = await findPlayer(ctx, gameId, externalId);
        if (userId === null) return [];
        const board = boardKey(unescapeText(gameId), "profile");
        const rows = await ctx.db
          .query("jgLeaderboardRows")
          .withIndex("by_board_user", (q) => q.eq("board", board).eq("userId", escapeText(userId)))
          .take(MAX_PROFILE_TOTALS);
        return rows.map((row) => ({ stat: row.stat, value: totalOf(row) }));
      },
    }),
  };
}

/** Subtracting gives 0 where negating would give -0. */
function totalOf({ debt }: JGDoc<"jgLeaderboardRows">): number {
  return 0 - debt;
}
