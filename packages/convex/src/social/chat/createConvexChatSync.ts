import { checkChannelId, checkChatBody, MAX_BODY_LENGTH } from "@jgengine/core/internal";
import type { ChatSendOutcome, ChatSync } from "@jgengine/core/multiplayer";
import {
  type ConvexGameClient,
  type ConvexGameTransportConfig,
  claimOf,
  watchConvexQuery,
} from "../../client/convexGameClient.js";
import type { ConvexSocialApi } from "../socialApi.js";
import { escapeFields, unescapeFields } from "../texts.js";

/**
 * One world's chat, over `createChatFunctions`, for `ChatPanel` and `useChat`.
 * @capability Chat over Convex
 */
export function createConvexChatSync(
  client: ConvexGameClient,
  api: Pick<ConvexSocialApi, "chat">,
  config: ConvexGameTransportConfig,
  serverId: string,
): ChatSync {
  const claim = claimOf(config);
  return {
    subscribe(channelId, onChange) {
      const args = { ...escapeFields({ serverId, channelId }), ...claim };
      return watchConvexQuery(client, api.chat.messages, args, (lines) => lines.map(unescapeFields), onChange);
    },
    send: async (channelId, body) =>
      findLineFault(channelId, body) ??
      client.mutation(api.chat.sendMessage, { ...escapeFields({ serverId, channelId, body }), ...claim }),
  };
}

/** The refusal of a line that no host would take, which need not be sent. */
export function findLineFault(channelId: string, body: string): ChatSendOutcome | null {
  const checked = checkChannelId(channelId) ?? checkChatBody(body, MAX_BODY_LENGTH);
  if (checked.ok) return null;
  return checked.reason === "message-too-long" ? { ...checked, detail: "The message is too long." } : checked;
}
