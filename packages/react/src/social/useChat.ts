import type { ChatMessage, ChatSync } from "@jgengine/core/multiplayer";
import { useMemo } from "react";
import { useFeed } from "../useFeed.js";

const NONE: readonly ChatMessage[] = [];

/**
 * A channel's history, oldest first. It subscribes again whenever `chat` is another object, so keep that stable.
 * @capability Draw chat in my own way
 */
export function useChat(chat: ChatSync | undefined, channelId = "global"): readonly ChatMessage[] {
  const subscribe = useMemo(
    () => chat && ((onChange: (messages: ChatMessage[]) => void) => chat.subscribe(channelId, onChange)),
    [chat, channelId],
  );
  return useFeed(subscribe) ?? NONE;
}
