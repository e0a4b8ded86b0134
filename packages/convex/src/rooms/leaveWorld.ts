import { saves } from "@jgengine/core/internal";
import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import { forgetPresence } from "../social/presence/poseDocs.js";
import { deleteRow } from "../storage/rowWrite.js";
import { loadValue, prepareValue, storeValue } from "../storage/storedValue.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import type { Member } from "./findMember.js";
import { findRecord } from "./memberRecord.js";
import { countPlayers, findRoom } from "./roomDocs.js";
import type { RoomHost } from "./roomHost.js";
import type { SeatStatus } from "./roomWire.js";
import { faultOfRow } from "./storedFaults.js";
import { findPlayer } from "./worldDocs.js";

/** Takes a member out of their world, and drops what lasts for one visit. Neither writes the world's own row. */
export async function leaveWorld(
  ctx: JGMutationCtx,
  host: RoomHost,
  member: Member,
  endedBy: SeatStatus,
): Promise<void> {
  if (!(await unseat(ctx, host, member, endedBy)) || member.role !== "player") return;
  const { gameId, serverId, userId } = member;
  const save = host.gameOf(gameId)?.runtime.save;
  const doc = save && (await findPlayer(ctx, { gameId, serverId, save }, userId));
  if (!doc) return;
  if (!saves(save, "player")) return deleteRow(ctx, doc);
  const row = await loadValue<RuntimePlayerRow>(ctx, doc.state, faultOfRow("player"));
  if (Object.keys(row.session ?? {}).length === 0) return;
  const state = await storeValue(ctx, prepareValue("A player's row", { ...row, session: {} }), doc.state);
  await ctx.db.patch(doc._id, { state, updatedAt: Date.now() });
}

/** Ends a membership and leaves the player's row alone. Gives false, and does nothing, if it is of no command world. */
export async function unseat(
  ctx: JGMutationCtx,
  host: RoomHost,
  member: Member,
  endedBy: SeatStatus,
): Promise<boolean> {
  const room = await findRoom(ctx, member.serverId);
  if (!room) return false;
  await ctx.db.delete(member.doc._id);
  await forgetPresence(ctx, member.serverId, member.userId);
  const record = await findRecord(ctx, member);
  if (record) await ctx.db.patch(record._id, { expiresAt: undefined, endedBy });
  if (member.role === "player") await countPlayers(ctx, host, room, room.memberCount - 1);
  return true;
}
