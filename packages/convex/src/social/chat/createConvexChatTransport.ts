import { checkOptions } from "@jgengine/core/internal";
import type { ChatMessage, ChatTransport } from "@jgengine/core/multiplayer";
import { useConvex, useQuery } from "convex/react";
import type { FunctionReference } from "convex/server";
import { useMemo } from "react";
import { escapeFields, unescapeFields } from "../texts.js";
import { findLineFault } from "./createConvexChatSync.js";

/** A game's own chat functions, or those of `createChatFunctions`. */
export interface ConvexChatFunctions {
  /** Takes `{ channelId }`, and gives that channel's recent rows, oldest first. */
  readonly messages: FunctionReference<"query">;
  /** Takes `{ channelId, body }`, and gives a `ChatSendOutcome`. Nothing means that the line is stored. */
  readonly sendMessage: FunctionReference<"mutation">;
}

/**
 * Chat as hooks, under a `ConvexProvider`. `mapRow` turns rows into messages if they are not already, and `extraArgs`,
 * such as a `serverId`, go with both calls.
 * @capability Use your own Convex chat functions from React
 */
export function createConvexChatTransport<TRawRow = ChatMessage>(
  functions: ConvexChatFunctions,
  options: { mapRow?: (row: TRawRow) => ChatMessage; extraArgs?: Record<string, unknown> } = {},
): ChatTransport {
  checkOptions("createConvexChatTransport", options, ["mapRow", "extraArgs"]);
  const { mapRow = (row) => row as ChatMessage, extraArgs } = options;
  return {
    useMessages(channelId) {
      const rows: TRawRow[] | undefined = useQuery(functions.messages, escapeFields({ ...extraArgs, channelId }));
      return useMemo(() => rows?.map((row) => unescapeFields(mapRow(row))), [rows]);
    },
    useActions() {
      const client = useConvex();
      return useMemo(
        () => ({
          sendMessage: async ({ channelId, body }) =>
            findLineFault(channelId, body) ??
            (await client.mutation(functions.sendMessage, escapeFields({ ...extraArgs, channelId, body }))) ?? {
              ok: true,
            },
        }),
        [client],
      );
    },
  };
}
