import { checkNumber, checkOptions, checkWhole } from "@jgengine/core/internal";
import type { FunctionReference } from "convex/server";
import type { JGMutationCtx } from "../../tables/jgengineTables.js";

/** Someone whose presence is fresh. The ids are as Convex has them, which is how `helpers` and functions take them. */
export type OnlinePlayer = { serverId: string; userId: string; homeGameId?: string };

/** One page of a pass over those who are online. */
export interface OnlinePlayerOptions {
  /** Gets each page that has anyone. It runs in a transaction of its own, so its failure stops no other page. */
  readonly handler: FunctionReference<"mutation", "internal", { players: OnlinePlayer[]; nowMs: number }>;
  /** The mutation that makes this call. It is scheduled for the next page, and must pass its arguments on. */
  readonly continuation: FunctionReference<"mutation", "internal", { cursor?: string | null; nowMs?: number }>;
  /** From 1 to 256. Defaults to 25. */
  readonly batchSize?: number;
  readonly cursor?: string | null;
  /** When the pass began, which is the same for all of its pages. */
  readonly nowMs?: number;
}

/**
 * Reads one page of presence, and schedules its handler and the next page. A pass meets no actor of a world twice,
 * however they move meanwhile, and costs nothing for members who are offline.
 * @capability Do periodic work for each online player on Convex
 */
export async function forEachOnlinePlayer(
  ctx: JGMutationCtx,
  options: OnlinePlayerOptions,
): Promise<{ scheduled: number; remaining: boolean }> {
  checkOptions("forEachOnlinePlayer", options, ["handler", "continuation", "batchSize", "cursor", "nowMs"]);
  const numItems = checkWhole("batchSize", options.batchSize ?? 25, 1, 256);
  const nowMs = checkNumber("nowMs", options.nowMs ?? Date.now());
  const { page, isDone, continueCursor } = await ctx.db
    .query("jgOnline")
    // Newest first, so that someone who leaves and returns during a pass is not met again at its end.
    .order("desc")
    .paginate({ numItems, cursor: options.cursor ?? null });
  const players = page
    .filter(({ onlineUntil }) => onlineUntil > nowMs)
    .map(({ serverId, userId, homeGameId }) => ({ serverId, userId, homeGameId }));
  if (players.length > 0) await ctx.scheduler.runAfter(0, options.handler, { players, nowMs });
  if (!isDone) await ctx.scheduler.runAfter(0, options.continuation, { cursor: continueCursor, nowMs });
  return { scheduled: players.length, remaining: !isDone };
}
