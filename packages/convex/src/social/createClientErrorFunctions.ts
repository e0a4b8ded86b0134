import type { Outcome } from "@jgengine/core/host";
import { checkNumber, checkOptions, refuse } from "@jgengine/core/internal";
import type { RegisteredMutation } from "convex/server";
import { v } from "convex/values";
import { authModeOf, type JgAuthMode, resolveUserId, UNKNOWN_CALLER } from "../identity.js";
import { escapeText } from "../storage/escapeText.js";
import { mutation } from "../tables/functionBuilders.js";
import { rateLimit } from "./rateLimit.js";
import { type SweepMutation, sweepBatch, sweepMutation } from "./sweep.js";

/** How many characters of each field are kept. */
const LENGTHS = {
  message: 2000,
  kind: 64,
  stack: 8000,
  componentStack: 8000,
  url: 2000,
  pathname: 2000,
  userAgent: 512,
  agentPrompt: 8000,
};

type Field = keyof typeof LENGTHS;
type Report = { message: string } & Partial<Record<Field | "externalId", string>>;

/**
 * The functions of `convex/clientErrors.ts`. A user may report 10 errors a minute, which go into `jgClientErrors` with
 * long fields cut, and are kept for `retentionMs` (7 days). No client can read them.
 * @capability Collect players' errors on Convex
 */
export function createClientErrorFunctions(options: { auth?: JgAuthMode; retentionMs?: number } = {}): {
  reportClientError: RegisteredMutation<"public", Report, Promise<Outcome>>;
  pruneClientErrors: SweepMutation;
  /** Deletes the windows of `rateLimit` that have ended. */
  pruneRateLimits: SweepMutation;
} {
  checkOptions("createClientErrorFunctions", options, ["auth", "retentionMs"]);
  const auth = authModeOf(options.auth);
  const retentionMs = checkNumber("retentionMs", options.retentionMs ?? 7 * 86_400_000, 0);
  const text = v.optional(v.string());
  return {
    reportClientError: mutation({
      args: {
        ...{ message: v.string(), kind: text, stack: text, componentStack: text, url: text, pathname: text },
        ...{ userAgent: text, agentPrompt: text, externalId: text },
      },
      async handler(ctx, { externalId, ...report }): Promise<Outcome> {
        const userId = await resolveUserId(ctx, auth, externalId);
        if (userId === null) return UNKNOWN_CALLER;
        const { ok } = await rateLimit(ctx, { key: `jg:clientError:${userId}`, windowMs: 60_000, max: 10 });
        if (!ok) return refuse("rate-limited", "Ten errors a minute may be reported.");
        for (const field of Object.keys(report) as Field[]) report[field] = cut(report[field] ?? "", LENGTHS[field]);
        await ctx.db.insert("jgClientErrors", { ...report, userId: escapeText(userId), at: Date.now() });
        return { ok: true };
      },
    }),
    pruneClientErrors: sweepMutation((ctx, batchSize) => {
      const old = ctx.db.query("jgClientErrors").withIndex("by_at", (q) => q.lt("at", Date.now() - retentionMs));
      return sweepBatch(old, (doc) => ctx.db.delete(doc._id), batchSize);
    }),
    pruneRateLimits: sweepMutation((ctx, batchSize) => {
      const ended = ctx.db.query("jgRateLimits").withIndex("by_reset", (q) => q.lte("resetAt", Date.now()));
      return sweepBatch(ended, (doc) => ctx.db.delete(doc._id), batchSize);
    }),
  };
}

/** Never between the halves of a surrogate pair. */
function cut(text: string, length: number): string {
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}
