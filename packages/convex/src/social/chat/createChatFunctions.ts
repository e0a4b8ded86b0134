import { checkNumber, checkOptions, refuse, resolveChatRules } from "@jgengine/core/internal";
import type { ChatMessage, ChatOptions, ChatSendOutcome } from "@jgengine/core/multiplayer";
import type { RegisteredMutation, RegisteredQuery } from "convex/server";
import { v } from "convex/values";
import { authModeOf, type JgAuthMode } from "../../identity.js";
import { findCaller } from "../../rooms/findMember.js";
import { unescapeText } from "../../storage/escapeText.js";
import { mutation, query } from "../../tables/functionBuilders.js";
import type { InWorld } from "../socialApi.js";
import { type SweepMutation, sweepBatch, sweepMutation } from "../sweep.js";
import { escapeFields } from "../texts.js";
import { postLine, recentChatMessages } from "./chatMessages.js";

/** The `chat` option of every other host, and what Convex adds to it. */
export interface ChatFunctionsOptions extends ChatOptions {
  readonly auth?: JgAuthMode;
  /** How long `pruneChatMessages` leaves a line. Defaults to 7 days. */
  readonly retentionMs?: number;
}

const OPTIONS = ["auth", "retentionMs", "channels", "maxChannels", "maxBodyLength", "historyLimit", "rateLimit"];

/**
 * The functions of `convex/chat.ts`. A world's members read its chat, and its players write.
 * @capability Serve chat from Convex
 */
export function createChatFunctions(options: ChatFunctionsOptions = {}): {
  messages: RegisteredQuery<"public", InWorld & { channelId: string }, Promise<ChatMessage[]>>;
  sendMessage: RegisteredMutation<"public", InWorld & { channelId: string; body: string }, Promise<ChatSendOutcome>>;
  pruneChatMessages: SweepMutation;
} {
  checkOptions("createChatFunctions", options, OPTIONS);
  const { auth: mode, retentionMs = 7 * 86_400_000, ...chat } = options;
  const auth = authModeOf(mode);
  const rules = resolveChatRules(chat);
  // The rate limit is read from the lines themselves.
  checkNumber("retentionMs", retentionMs, rules.rateLimit.perMs);
  const inChannel = { serverId: v.string(), channelId: v.string(), externalId: v.optional(v.string()) };
  return {
    messages: query({
      args: inChannel,
      async handler(ctx, args) {
        const member = await findCaller(ctx, auth, args);
        const channelId = unescapeText(args.channelId);
        if (!member || rules.channels?.includes(channelId) === false) return [];
        const lines = await recentChatMessages(ctx, {
          serverId: member.serverId,
          channelId,
          limit: rules.historyLimit,
        });
        return lines.map(({ _id, userId, body, at }) =>
          escapeFields({ id: _id, channelId, fromUserId: userId, body, at }),
        );
      },
    }),
    sendMessage: mutation({
      args: { ...inChannel, body: v.string() },
      async handler(ctx, args) {
        const member = await findCaller(ctx, auth, args);
        if (!member) return refuse("not-a-member", "Join the world first.");
        if (member.role === "spectator") return refuse("spectator", "A spectator can only watch.");
        const { serverId, userId } = member;
        const [channelId, body] = [unescapeText(args.channelId), unescapeText(args.body)];
        return postLine(ctx, { serverId, userId, channelId, body }, rules);
      },
    }),
    pruneChatMessages: sweepMutation((ctx, batchSize) => {
      const old = ctx.db.query("jgChatMessages").withIndex("by_at", (q) => q.lt("at", Date.now() - retentionMs));
      return sweepBatch(old, (doc) => ctx.db.delete(doc._id), batchSize);
    }),
  };
}
