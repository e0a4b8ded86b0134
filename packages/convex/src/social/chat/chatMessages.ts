import type { CommandRateLimit } from "@jgengine/core/host";
import {
  type ChatRules,
  checkChannelId,
  checkChatBody,
  checkNumber,
  checkOptions,
  GLOBAL_CHANNEL,
  refuse,
  resolveChatRules,
} from "@jgengine/core/internal";
import type { ChatSendOutcome } from "@jgengine/core/multiplayer";
import { escapeText } from "../../storage/escapeText.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../../tables/jgengineTables.js";
import { takeBatch } from "../sweep.js";
import { storedKey, storedOptionalKey, unescapeFields } from "../texts.js";

/** A line, with its ids as game code sees them. */
interface Line {
  serverId: string;
  userId: string;
  body: string;
  channelId?: string;
  authorName?: string;
}

/**
 * Posts a line in the caller's mutation, once that has decided who may write where. It is checked as on every other
 * host. `channelId` defaults to `global`, and `maxBodyLength` to 500. A user may write 10 lines in 10 seconds, or with
 * `minIntervalMs` one in that time.
 * @capability Post chat from your own Convex mutation
 */
export async function sendChatMessage(
  ctx: JGMutationCtx,
  args: Line & { maxBodyLength?: number; minIntervalMs?: number },
): Promise<ChatSendOutcome> {
  const known = ["serverId", "userId", "body", "channelId", "authorName", "maxBodyLength", "minIntervalMs"];
  checkOptions("sendChatMessage", args, known);
  const { maxBodyLength, minIntervalMs } = args;
  const rules = resolveChatRules({ maxBodyLength });
  const rateLimit =
    minIntervalMs === undefined ? rules.rateLimit : { count: 1, perMs: checkNumber("minIntervalMs", minIntervalMs, 0) };
  return postLine(ctx, args, { ...rules, rateLimit, maxChannels: Infinity });
}

/**
 * A channel's last `limit` (50) lines, oldest first. It checks nobody's right to read them.
 * @capability Read chat in your own Convex query
 */
export async function recentChatMessages(
  ctx: { db: Pick<JGQueryCtx["db"], "query"> },
  args: { serverId: string; channelId?: string; limit?: number },
): Promise<JGDoc<"jgChatMessages">[]> {
  checkOptions("recentChatMessages", args, ["serverId", "channelId", "limit"]);
  const { serverId, channelId = GLOBAL_CHANNEL, limit = 50 } = args;
  const newest = ctx.db
    .query("jgChatMessages")
    .withIndex("by_server_channel", (q) =>
      q.eq("serverId", escapeText(serverId)).eq("channelId", escapeText(channelId)),
    )
    .order("desc");
  const { batch } = await takeBatch(newest, Math.floor(Math.min(checkNumber("limit", limit, 0), 1000)));
  return batch.reverse().map(unescapeFields);
}

/** Checks and stores a line. It reads no other author's lines, so two who write at once do not conflict. */
export async function postLine(ctx: JGMutationCtx, line: Line, rules: ChatRules): Promise<ChatSendOutcome> {
  const { channelId = GLOBAL_CHANNEL } = line;
  const checked = checkChannelId(channelId) ?? checkChatBody(line.body, rules.maxBodyLength);
  if (!checked.ok) return checked;
  if (rules.channels?.includes(channelId) === false) return refuse("unknown-channel", "There is no such channel.");
  const channel = { serverId: storedKey("serverId", line.serverId), channelId: escapeText(channelId) };
  const [userId, authorName] = [storedKey("userId", line.userId), storedOptionalKey("authorName", line.authorName)];
  const serial = await nextSerial(ctx, userId, rules.rateLimit);
  if (serial === null) return refuse("rate-limited", "You are writing too fast.");
  const isCounted = !rules.channels && channelId !== GLOBAL_CHANNEL && rules.maxChannels < Infinity;
  if (isCounted && !(await openChannel(ctx, channel, rules.maxChannels))) {
    return refuse("too-many-channels", "This world can have no more channels.");
  }
  const body = escapeText(checked.body);
  await ctx.db.insert("jgChatMessages", { ...channel, userId, authorName, body, at: Date.now(), serial });
  return { ok: true };
}

/** Null if the user's line of `count` lines ago is still in the window. */
async function nextSerial(ctx: JGQueryCtx, userId: string, limit: CommandRateLimit): Promise<number | null> {
  if (limit.count < 1) return null;
  const lastUpTo = (serial: number): Promise<JGDoc<"jgChatMessages"> | null> =>
    ctx.db
      .query("jgChatMessages")
      .withIndex("by_user_serial", (q) => q.eq("userId", userId).lte("serial", serial))
      .order("desc")
      .first();
  const serial = ((await lastUpTo(Number.MAX_SAFE_INTEGER))?.serial ?? 0) + 1;
  const earlier = await lastUpTo(serial - Math.floor(limit.count));
  return earlier && earlier.at > Date.now() - limit.perMs ? null : serial;
}

/** Whether a channel exists, once it has been made if there was room. */
async function openChannel(
  ctx: JGMutationCtx,
  { serverId, channelId }: { serverId: string; channelId: string },
  maxChannels: number,
): Promise<boolean> {
  const known = await ctx.db
    .query("jgChatChannels")
    .withIndex("by_server_channel", (q) => q.eq("serverId", serverId).eq("channelId", channelId))
    .unique();
  if (known) return true;
  const made = await ctx.db
    .query("jgChatChannels")
    .withIndex("by_server_channel", (q) => q.eq("serverId", serverId))
    .take(maxChannels);
  if (made.length >= maxChannels) return false;
  await ctx.db.insert("jgChatChannels", { serverId, channelId });
  return true;
}
