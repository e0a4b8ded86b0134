import { forEachOnlinePlayer, type JGDataModel, type OnlinePlayer } from "@jgengine/convex/server";
import { anyApi, internalMutationGeneric, type MutationBuilder } from "convex/server";
import { helpers } from "./runtime.js";

// Once Convex has written `_generated`, its `internalMutation` and `internal` may stand in for this and `anyApi`.
const internalMutation: MutationBuilder<JGDataModel, "internal"> = internalMutationGeneric;

/** Reads one page of those who are online, and schedules `pay` for it and itself for the next. */
export const scan = internalMutation({
  handler: (ctx, page: { cursor?: string | null; nowMs?: number }) =>
    forEachOnlinePlayer(ctx, { ...page, batchSize: 25, handler: anyApi.online.pay, continuation: anyApi.online.scan }),
});

/** A player who has left meanwhile is refused, and is paid at their next join. */
export const pay = internalMutation({
  async handler(ctx, { players }: { players: OnlinePlayer[]; nowMs: number }) {
    for (const { serverId, userId } of players) {
      await helpers.runCommand(ctx, { serverId, actorUserId: userId, command: "accrue" });
    }
  },
});
