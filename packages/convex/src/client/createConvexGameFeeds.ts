import type { GameRuntimeFeeds } from "@jgengine/core/host";
import { checkFeedEntry, createRuntimeFeeds, requireOk } from "@jgengine/core/internal";
import type { SocialClient } from "@jgengine/core/multiplayer";
import { escapeText } from "../storage/escapeText.js";
import { packValue } from "../storage/packValue.js";
import type { ConvexGameApi } from "./convexGameApi.js";
import type { ConvexGameClient, ConvexGameTransportConfig } from "./convexGameClient.js";
import { PackedCalls } from "./packedCalls.js";

/** A command world's rows and feeds, as live queries. Each chunk is a query of its own, so a change sends only that. */
export function createConvexGameFeeds(
  client: ConvexGameClient,
  { runtime }: Pick<ConvexGameApi, "runtime">,
  config: ConvexGameTransportConfig,
): GameRuntimeFeeds & SocialClient["feeds"] {
  const calls = new PackedCalls(client, config);
  const rows = createRuntimeFeeds((id) => ({
    subscribe(topic, listener) {
      const serverId = escapeText(id);
      const onChange = listener as (view: unknown) => void;
      if (topic.channel === "chunk") {
        const args = { serverId, chunkKeys: [escapeText(topic.chunkKey)] };
        return calls.watch(
          runtime.getChunks,
          args,
          whileMember((chunks) => onChange(chunks?.[0] ?? null)),
        );
      }
      if (topic.channel === "room") return calls.watch(runtime.getServerCapacity, { serverId }, whileMember(onChange));
      if (topic.channel === "server") return calls.watch(runtime.getServer, { serverId }, whileMember(onChange));
      return calls.watch(runtime.getPlayerProfile, { serverId }, whileMember(onChange));
    },
  }));
  return {
    ...rows,
    subscribeFeed: ({ serverId, action }, onChange) =>
      calls.watch(
        runtime.getFeed,
        { serverId: escapeText(serverId), action: escapeText(action) },
        whileMember((view) => onChange(view ?? { action, entries: [] })),
      ),
  };
}

/** Writes to the feeds that `allowedFeedActions` names. A refusal rejects, as the error's `cause`. */
export function createConvexFeedWrites(
  client: ConvexGameClient,
  { runtime }: Pick<ConvexGameApi, "runtime">,
  config: ConvexGameTransportConfig,
): Pick<SocialClient, "pushFeedEntry"> {
  const calls = new PackedCalls(client, config);
  const what = "Adding to a feed";
  return {
    async pushFeedEntry({ serverId, action, entry }) {
      const packedEntry = packValue(requireOk(what, checkFeedEntry(entry)).entry);
      const args = { serverId: escapeText(serverId), action: escapeText(action), packedEntry };
      requireOk<unknown>(what, await calls.mutate(runtime.pushFeedEntry, args));
    },
  };
}

/** A query gives null before the join too, and a feed gives it only when the membership ends. */
function whileMember<T>(onChange: (view: T | null) => void): (view: T | null) => void {
  let wasMember = false;
  return (view) => {
    const isNews = view !== null || wasMember;
    wasMember = view !== null;
    if (isNews) onChange(view);
  };
}
