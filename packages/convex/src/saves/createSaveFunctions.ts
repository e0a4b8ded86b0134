import { checkNumber, checkOptions } from "@jgengine/core/internal";
import type { RegisteredMutation, RegisteredQuery } from "convex/server";
import { v } from "convex/values";
import { authModeOf, type JgAuthMode, resolveUserId, UNKNOWN_CALLER } from "../identity.js";
import { refused } from "../social/refusals.js";
import { MAX_KEY_LENGTH } from "../social/texts.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { LimitError } from "../storage/limits.js";
import { dropValue, loadValue, type PreparedValue, prepareValue, storeValue } from "../storage/storedValue.js";
import { mutation, query } from "../tables/functionBuilders.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";

/** Who may save, and how much. */
export interface SaveFunctionsOptions {
  readonly auth?: JgAuthMode;
  /** The keys that one user may have. Defaults to 100. */
  readonly maxSaves?: number;
  /** What one user's saves may take together. Defaults to 16 MiB. One save may take 4 MiB. */
  readonly maxBytes?: number;
}

type SaveKey = { key: string; externalId?: string };

/**
 * The functions of `convex/saves.ts`, which keep texts by key for each user, out of every other's reach. They throw
 * their refusals, so that a save which cannot be read never looks like one that is not there.
 * @capability Keep players' saves on Convex
 */
export function createSaveFunctions(options: SaveFunctionsOptions = {}): {
  read: RegisteredQuery<"public", SaveKey, Promise<string | null>>;
  write: RegisteredMutation<"public", SaveKey & { value: string }, Promise<null>>;
  remove: RegisteredMutation<"public", SaveKey, Promise<null>>;
} {
  checkOptions("createSaveFunctions", options, ["auth", "maxSaves", "maxBytes"]);
  const auth = authModeOf(options.auth);
  const maxSaves = checkNumber("maxSaves", options.maxSaves ?? 100, 1);
  const maxBytes = checkNumber("maxBytes", options.maxBytes ?? 16 * 2 ** 20, 1);
  const saveKey = { key: v.string(), externalId: v.optional(v.string()) };

  async function find(
    ctx: JGQueryCtx,
    { key, externalId }: SaveKey,
  ): Promise<{ userId: string; doc: JGDoc<"jgSaves"> | null }> {
    const caller = await resolveUserId(ctx, auth, externalId);
    if (caller === null) throw refused(UNKNOWN_CALLER);
    if (unescapeText(key).length > MAX_KEY_LENGTH) {
      throw refused({ reason: "key-too-long", detail: `A save's key may have ${MAX_KEY_LENGTH} characters.` });
    }
    const userId = escapeText(caller);
    const doc = await ctx.db
      .query("jgSaves")
      .withIndex("by_user_key", (q) => q.eq("userId", userId).eq("key", key))
      .unique();
    return { userId, doc };
  }

  /** Only growth is refused, so that someone who is over a lowered limit can get under it. */
  async function account(ctx: JGMutationCtx, userId: string, added: { saves: number; bytes: number }): Promise<void> {
    const usage = await ctx.db
      .query("jgSaveUsage")
      .withIndex("by_user", (q) => q.eq("userId", userId))
      .unique();
    const [saves, bytes] = [(usage?.saves ?? 0) + added.saves, (usage?.bytes ?? 0) + added.bytes];
    if ((added.saves > 0 && saves > maxSaves) || (added.bytes > 0 && bytes > maxBytes)) {
      throw refused({
        reason: "saves-full",
        detail: `A user may keep ${maxSaves} saves, of ${maxBytes} bytes in all.`,
      });
    }
    if (!usage) await ctx.db.insert("jgSaveUsage", { userId, saves, bytes });
    else await (saves === 0 ? ctx.db.delete(usage._id) : ctx.db.patch(usage._id, { saves, bytes }));
  }

  return {
    read: query({
      args: saveKey,
      async handler(ctx, args) {
        const { doc } = await find(ctx, args);
        return doc && loadValue<string>(ctx, doc.value);
      },
    }),
    write: mutation({
      args: { ...saveKey, value: v.string() },
      async handler(ctx, args) {
        const { userId, doc } = await find(ctx, args);
        const next = prepare(args.value);
        await account(ctx, userId, { saves: doc ? 0 : 1, bytes: next.bytes - (doc?.value.bytes ?? 0) });
        const value = await storeValue(ctx, next, doc?.value);
        if (doc) await ctx.db.patch(doc._id, { value });
        else await ctx.db.insert("jgSaves", { userId, key: args.key, value });
        return null;
      },
    }),
    remove: mutation({
      args: saveKey,
      async handler(ctx, args) {
        const { userId, doc } = await find(ctx, args);
        if (!doc) return null;
        await account(ctx, userId, { saves: -1, bytes: -doc.value.bytes });
        await dropValue(ctx, doc.value);
        await ctx.db.delete(doc._id);
        return null;
      },
    }),
  };
}

function prepare(text: string): PreparedValue {
  try {
    return prepareValue("The save", text);
  } catch (error) {
    throw error instanceof LimitError ? refused(error.refusal) : error;
  }
}
