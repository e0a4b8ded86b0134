import type { GenericId } from "convex/values";
import { findMember } from "../rooms/findMember.js";
import { forgetPresence } from "../social/presence/poseDocs.js";
import { unescapeText } from "../storage/escapeText.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";

/** The document of one member of a live world. */
export type SeatDoc = JGDoc<"jgWorldSeats">;

/** A user's place in a world, with all ids escaped. */
export type SeatKey = Pick<SeatDoc, "gameId" | "serverId" | "userId">;

/** Of inputs, commands and joins together. A client keeps well below it. */
const MAX_CALLS_PER_SECOND = 100;

/** A user's seat in a world, or null. */
export function findSeat(ctx: JGQueryCtx, { gameId, serverId, userId }: SeatKey): Promise<SeatDoc | null> {
  return ctx.db
    .query("jgWorldSeats")
    .withIndex("by_game_user", (q) => q.eq("gameId", gameId).eq("userId", userId).eq("serverId", serverId))
    .unique();
}

/** The seats of a world that were last heard from before a moment. */
export function findSeatsBefore(ctx: JGQueryCtx, worldId: GenericId<"jgWorlds">, ms: number): Promise<SeatDoc[]> {
  return ctx.db
    .query("jgWorldSeats")
    .withIndex("by_world_seen", (q) => q.eq("worldId", worldId).lt("seenAtMs", ms))
    .collect();
}

/** The fields that note one more call of a seat, or null if it has made too many this second. */
export function countCall(seat: SeatDoc | null): Pick<SeatDoc, "seenAtMs" | "calls"> | null {
  const seenAtMs = Date.now();
  const calls = seat && Math.floor(seat.seenAtMs / 1000) === Math.floor(seenAtMs / 1000) ? seat.calls + 1 : 1;
  return calls > MAX_CALLS_PER_SECOND ? null : { seenAtMs, calls };
}

/**
 * Adds a seat, and the membership that chat and feeds ask for. That one is under the world's document id, since a
 * `serverId` that the player chose might also be a private room's.
 */
export async function addSeat(ctx: JGMutationCtx, seat: Omit<SeatDoc, "_id" | "_creationTime">): Promise<void> {
  const { worldId, gameId, userId, seenAtMs } = seat;
  await ctx.db.insert("jgWorldSeats", seat);
  await ctx.db.insert("jgServerMembers", { serverId: worldId, gameId, userId, role: "player", joinedAt: seenAtMs });
}

/** Undoes `addSeat`. */
export async function removeSeat(ctx: JGMutationCtx, { _id, worldId, userId }: SeatDoc): Promise<void> {
  const member = await findMember(ctx, worldId, unescapeText(userId));
  if (member) await ctx.db.delete(member.doc._id);
  await forgetPresence(ctx, worldId, unescapeText(userId));
  await ctx.db.delete(_id);
}
