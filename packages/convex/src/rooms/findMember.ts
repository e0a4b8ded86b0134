import { type JgAuthMode, resolveUserId } from "../identity.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import type { JGDoc, JGQueryCtx } from "../tables/jgengineTables.js";

/** Someone who is in a world now. The ids are as game code sees them, and `doc` has them escaped. */
export interface Member {
  readonly serverId: string;
  readonly userId: string;
  readonly gameId: string;
  readonly role: "player" | "spectator";
  readonly doc: JGDoc<"jgServerMembers">;
}

/** A user's membership of a world, or null. It reads one small document, which only their join and leave write. */
export async function findMember(ctx: JGQueryCtx, serverId: string, userId: string): Promise<Member | null> {
  const doc = await ctx.db
    .query("jgServerMembers")
    .withIndex("by_server_user", (q) => q.eq("serverId", escapeText(serverId)).eq("userId", escapeText(userId)))
    .unique();
  return doc && { serverId, userId, gameId: unescapeText(doc.gameId), role: doc.role, doc };
}

/** The caller's membership, or null, from a function's arguments as they arrived. */
export async function findCaller(
  ctx: JGQueryCtx,
  mode: JgAuthMode,
  args: { serverId: string; externalId?: string },
): Promise<Member | null> {
  const userId = await resolveUserId(ctx, mode, args.externalId);
  return userId === null ? null : findMember(ctx, unescapeText(args.serverId), userId);
}

/** A user's memberships of a game's worlds, the oldest first. */
export async function membershipsOf(ctx: JGQueryCtx, gameId: string, userId: string, count: number): Promise<Member[]> {
  const docs = await ctx.db
    .query("jgServerMembers")
    .withIndex("by_user_game", (q) => q.eq("userId", escapeText(userId)).eq("gameId", escapeText(gameId)))
    .take(count);
  return docs.map((doc) => ({ serverId: unescapeText(doc.serverId), userId, gameId, role: doc.role, doc }));
}

/** Whether a call is from the client that has the member's seat. One that names no client always is. */
export function hasSeat({ doc }: Member, client: string | undefined): boolean {
  return client === undefined || doc.client === client;
}
