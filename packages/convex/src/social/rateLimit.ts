import { checkNumber, checkOptions } from "@jgengine/core/internal";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import { storedKey } from "./texts.js";

/**
 * Counts one request against `max` in a window of `windowMs`, which opens with the first. A refused request writes
 * nothing. Callers that share a key take turns, so put the user's id in it.
 * @capability Rate-limit a Convex mutation
 */
export async function rateLimit(
  ctx: JGMutationCtx,
  args: { key: string; windowMs: number; max: number; nowMs?: number },
): Promise<{ ok: boolean; retryAfterMs: number }> {
  checkOptions("rateLimit", args, ["key", "windowMs", "max", "nowMs"]);
  const key = storedKey("key", args.key);
  const windowMs = checkNumber("windowMs", args.windowMs, 1);
  const max = checkNumber("max", args.max, 0);
  const nowMs = checkNumber("nowMs", args.nowMs ?? Date.now());
  const doc = await findWindow(ctx, key);
  const { count, resetAt } = doc && nowMs < doc.resetAt ? doc : { count: 0, resetAt: nowMs + windowMs };
  if (count + 1 > max) return { ok: false, retryAfterMs: resetAt - nowMs };
  if (doc) await ctx.db.patch(doc._id, { count: count + 1, resetAt });
  else await ctx.db.insert("jgRateLimits", { key, count: 1, resetAt });
  return { ok: true, retryAfterMs: 0 };
}

/** How many requests count against a key now. */
export async function countedRequests(ctx: JGQueryCtx, key: string): Promise<number> {
  const doc = await findWindow(ctx, storedKey("key", key));
  return doc && Date.now() < doc.resetAt ? doc.count : 0;
}

function findWindow(ctx: JGQueryCtx, key: string): Promise<JGDoc<"jgRateLimits"> | null> {
  return ctx.db
    .query("jgRateLimits")
    .withIndex("by_key", (q) => q.eq("key", key))
    .unique();
}
