import type { Outcome } from "@jgengine/core/host";
import { checkFeedEntry, refuse } from "@jgengine/core/internal";
import { trimFeedEntries } from "@jgengine/core/runtime/hostPersistence";
import { escapeText } from "../storage/escapeText.js";
import { loadValue, prepareValue, storeValue } from "../storage/storedValue.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import type { Member } from "./findMember.js";
import { MemberRecord } from "./memberRecord.js";
import type { RoomHost } from "./roomHost.js";
import { faultOfFeed } from "./storedFaults.js";

/** A feed's newest entries, the oldest first. One that the host does not allow is empty. */
export async function readFeed(ctx: JGQueryCtx, host: RoomHost, serverId: string, action: string): Promise<unknown[]> {
  const doc = host.feeds.allows(action) ? await findFeed(ctx, serverId, action) : null;
  return doc ? loadValue(ctx, doc.entries, faultOfFeed) : [];
}

/** Adds a player's entry to a feed of their world. */
export async function pushFeed(
  ctx: JGMutationCtx,
  host: RoomHost,
  member: Member | null,
  action: string,
  entry: unknown,
): Promise<Outcome> {
  if (!member) return refuse("not-a-member");
  if (member.role === "spectator") return refuse("spectator", "A spectator cannot write to a feed.");
  if (!host.feeds.allows(action)) return refuse("feed-not-allowed", "The feed is not in allowedFeedActions.");
  const checked = checkFeedEntry(entry);
  if (!checked.ok) return checked;
  const record = await MemberRecord.load(ctx, host, member);
  if (!record.allowsCall()) return refuse("rate-limited");
  await record.plan(member.doc.client).run(ctx);

  const doc = await findFeed(ctx, member.serverId, action);
  const earlier = doc ? await loadValue<unknown[]>(ctx, doc.entries, faultOfFeed) : [];
  const prepared = prepareValue("A feed", trimFeedEntries([...earlier, checked.entry]));
  const entries = await storeValue(ctx, prepared, doc?.entries);
  if (doc) await ctx.db.patch(doc._id, { entries });
  else await ctx.db.insert("jgFeeds", { serverId: member.doc.serverId, action: escapeText(action), entries });
  return { ok: true };
}

function findFeed(ctx: JGQueryCtx, serverId: string, action: string): Promise<JGDoc<"jgFeeds"> | null> {
  return ctx.db
    .query("jgFeeds")
    .withIndex("by_server_action", (q) => q.eq("serverId", escapeText(serverId)).eq("action", escapeText(action)))
    .unique();
}
