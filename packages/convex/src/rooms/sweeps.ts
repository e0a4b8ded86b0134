// The jobs of crons. Each transaction does a bounded share, and schedules itself again while some is left.

import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { runAgain } from "../social/sweep.js";
import { unescapeText } from "../storage/escapeText.js";
import { findShortage, LimitError, MAX_VALUE_BYTES } from "../storage/limits.js";
import { deleteRow } from "../storage/rowWrite.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { findMember } from "./findMember.js";
import { leaveWorld } from "./leaveWorld.js";
import type { RoomHost } from "./roomHost.js";
import { StoredWorld } from "./storedWorld.js";
import { addressOf, chunksOf, findServer, type ServerDoc } from "./worldDocs.js";

/** A late world makes up for this many ticks, or seconds if they hold more. The rest are dropped. */
const MAX_CATCH_UP = 10;
const MEMBERS_PER_SWEEP = 64;
const CHUNKS_PER_SWEEP = 512;
/** What it may take to change one row of the largest size. */
const ONE_ROW = { bytesRead: 2 * MAX_VALUE_BYTES, bytesWritten: MAX_VALUE_BYTES, databaseQueries: 32 };

/** Ticks the worlds that were due by `dueBy`, the longest waiting first. */
export async function tickWorlds(
  ctx: JGMutationCtx,
  host: RoomHost,
  dueBy: number,
): Promise<{ ticked: number; failed: number; remaining: boolean }> {
  const due = await ctx.db
    .query("jgServerTicks")
    .withIndex("by_due", (q) => q.lte("dueAt", dueBy))
    .take(host.maxServersPerTick + 1);
  const counts = { ticked: 0, failed: 0 };
  const maxSteps = Math.max(MAX_CATCH_UP, Math.floor((MAX_CATCH_UP * 1000) / host.tickMs));
  let done = 0;
  for (const tick of due.slice(0, host.maxServersPerTick)) {
    if (done > 0 && (await findShortage(ctx, ONE_ROW))) break;
    const server = await findServer(ctx, unescapeText(tick.serverId));
    const runtime = server ? host.gameOf(unescapeText(server.gameId))?.runtime : undefined;
    if (server && runtime?.hasTick) {
      const steps = Math.floor((Date.now() - tick.dueAt) / host.tickMs) + 1;
      try {
        await tickWorld(ctx, host, server, runtime, Math.min(steps, maxSteps));
        counts.ticked++;
      } catch (error) {
        // It may fit in the next transaction, where it comes first.
        if (done > 0 && error instanceof LimitError && error.refusal.reason === "transaction-too-large") break;
        host.report(error, "onTick", addressOf(server, runtime));
        counts.failed++;
      }
      await ctx.db.patch(tick._id, { dueAt: tick.dueAt + steps * host.tickMs });
    } else await ctx.db.delete(tick._id);
    done++;
  }
  const remaining = done < due.length;
  if (remaining) await runAgain(ctx, { dueBy });
  return { ...counts, remaining };
}

/** If one step throws, none of them is stored. */
async function tickWorld(
  ctx: JGMutationCtx,
  host: RoomHost,
  server: ServerDoc,
  runtime: GameRuntime,
  steps: number,
): Promise<void> {
  const world = new StoredWorld(ctx, addressOf(server, runtime), server);
  let snapshot = await world.load(runtime.loop?.tickScope ?? {});
  for (let step = 0; step < steps; step++) snapshot = runtime.tick(snapshot, host.tickMs / 1000, Date.now());
  await world.store(ctx, snapshot);
}

/** Takes silent members out of their worlds, and deletes the unsaved chunks of worlds that have stood empty. */
export async function flushWorlds(
  ctx: JGMutationCtx,
  host: RoomHost,
): Promise<{ left: number; deletedChunks: number; remaining: boolean }> {
  const members = await dropSilent(ctx, host);
  const chunks = members.remaining ? { count: 0, remaining: true } : await forgetChunks(ctx);
  if (chunks.remaining) await runAgain(ctx, {});
  return { left: members.count, deletedChunks: chunks.count, remaining: chunks.remaining };
}

async function dropSilent(ctx: JGMutationCtx, host: RoomHost): Promise<{ count: number; remaining: boolean }> {
  const expired = ctx.db
    .query("jgMemberRecords")
    .withIndex("by_expiry", (q) => q.gte("expiresAt", 0).lte("expiresAt", Date.now()));
  let count = 0;
  for await (const record of expired) {
    if (count === MEMBERS_PER_SWEEP || (await findShortage(ctx, ONE_ROW))) return { count, remaining: true };
    const member = await findMember(ctx, unescapeText(record.serverId), unescapeText(record.userId));
    // Cleared first, so that the sweep gets past a record whose world is gone.
    await ctx.db.patch(record._id, { expiresAt: undefined });
    if (member) await leaveWorld(ctx, host, member, "timed-out");
    count++;
  }
  return { count, remaining: false };
}

async function forgetChunks(ctx: JGMutationCtx): Promise<{ count: number; remaining: boolean }> {
  const rooms = await ctx.db
    .query("jgServerCapacity")
    .withIndex("by_forget", (q) => q.gte("forgetAt", 0).lte("forgetAt", Date.now()))
    .take(MEMBERS_PER_SWEEP);
  let count = 0;
  for (const room of rooms) {
    for await (const chunk of chunksOf(ctx, unescapeText(room.serverId))) {
      if (count === CHUNKS_PER_SWEEP || (await findShortage(ctx, ONE_ROW))) {
        // Nobody joins a world that is half forgotten.
        await ctx.db.patch(room._id, { forgetAt: 0 });
        return { count, remaining: true };
      }
      await deleteRow(ctx, chunk);
      count++;
    }
    await ctx.db.patch(room._id, { forgetAt: undefined });
  }
  return { count, remaining: rooms.length === MEMBERS_PER_SWEEP };
}
