import { checkIncrements, exactJson } from "@jgengine/core/internal";
import type { LeaderboardIncrement, LeaderboardScope } from "@jgengine/core/runtime/hostPersistence";
import type { WithoutSystemFields } from "convex/server";
import { escapeText } from "../../storage/escapeText.js";
import { LimitError, requireRoom } from "../../storage/limits.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../../tables/jgengineTables.js";
import { MAX_KEY_LENGTH } from "../texts.js";

type Row = JGDoc<"jgLeaderboardRows">;

/** A total that is known to be storable, and the document that it replaces. */
export interface PreparedScore {
  readonly next: WithoutSystemFields<Row>;
  readonly previous: Row | null;
}

/** The `board` field of all the stats of one scope. */
export function boardKey(gameId: string, scope: LeaderboardScope, serverId: string | null = null): string {
  return exactJson([gameId, scope, serverId]);
}

/** One player's total, from escaped ids. */
export function findScore(ctx: JGQueryCtx, of: Pick<Row, "board" | "userId" | "stat">): Promise<Row | null> {
  return ctx.db
    .query("jgLeaderboardRows")
    .withIndex("by_board_user", (q) => q.eq("board", of.board).eq("userId", of.userId).eq("stat", of.stat))
    .unique();
}

/**
 * Works out the totals after some increments, and writes nothing. It throws a `LimitError` if they cannot be stored.
 * `serverId` is for those of the scope `server` that name none.
 */
export async function prepareScores(
  ctx: JGQueryCtx,
  gameId: string,
  increments: readonly LeaderboardIncrement[],
  serverId?: string,
): Promise<PreparedScore[]> {
  const changes = checkIncrements(gameId, increments, serverId);
  if (changes.length === 0) return [];
  const keyed = changes.map(({ board: [, scope, world, stat], userId, by }) => {
    if (Math.max(stat.length, userId.length, world?.length ?? 0) > MAX_KEY_LENGTH) {
      const detail = `A leaderboard's stat, user and world may each have ${MAX_KEY_LENGTH} characters.`;
      throw new LimitError({ reason: "row-too-large", detail });
    }
    return { by, key: { board: boardKey(gameId, scope, world), stat: escapeText(stat), userId: escapeText(userId) } };
  });
  const bytes = keyed.reduce((sum, { key }) => sum + 3 * (key.board + key.stat + key.userId).length + 128, 0);
  const count = keyed.length;
  await requireRoom(ctx, {
    ...{ databaseQueries: count, documentsRead: 2 * count, documentsWritten: 2 * count },
    ...{ bytesRead: 2 * bytes, bytesWritten: bytes },
  });
  const scores: PreparedScore[] = [];
  for (const { key, by } of keyed) {
    const previous = await findScore(ctx, key);
    const debt = Math.max(-Number.MAX_VALUE, Math.min((previous?.debt ?? 0) - by, Number.MAX_VALUE));
    if (debt !== previous?.debt) scores.push({ next: { ...key, debt }, previous });
  }
  return scores;
}

/** Stores what `prepareScores` gave. Each total gets a new document, so that a tie goes to who reached it first. */
export async function writeScores(ctx: JGMutationCtx, scores: readonly PreparedScore[]): Promise<void> {
  for (const { next, previous } of scores) {
    if (previous) await ctx.db.delete(previous._id);
    await ctx.db.insert("jgLeaderboardRows", next);
  }
}

/**
 * Adds to players' totals in the caller's mutation, all or nothing. `serverId` is for increments of the scope `server`
 * that name none. It reads and writes only those players' own rows.
 * @capability Add to a leaderboard from a Convex mutation
 */
export async function applyLeaderboardIncrements(
  ctx: JGMutationCtx,
  gameId: string,
  increments: readonly LeaderboardIncrement[],
  serverId?: string,
): Promise<void> {
  await writeScores(ctx, await prepareScores(ctx, gameId, increments, serverId));
}
