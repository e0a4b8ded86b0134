// An actor in a world has one document of `jgPoses`, filed under its chunk, and one of `jgOnline`. A step reads and
// writes only the first. The second is written when a session takes over, and four times in each `idleMs`.

import { clampPose, findPoseFault } from "@jgengine/core/internal";
import type { PlayerPose } from "@jgengine/core/multiplayer";
import { type ChunkCoord, chunkKeyAt, chunkKeyOf } from "@jgengine/core/runtime/worldChunks";
import { escapeText, unescapeText } from "../../storage/escapeText.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../../tables/jgengineTables.js";
import { type PresenceSyncResult, toSyncResult, toWirePose } from "./presenceRows.js";
import type { PresenceRules } from "./presenceRules.js";

/** A document of `jgPoses`. */
export type PoseDoc = JGDoc<"jgPoses">;

type Identity = Pick<PoseDoc, "serverId" | "userId" | "homeGameId" | "kind" | "ownerActorId" | "label" | "sessionId">;

const MAX_DISPLACED_SESSIONS = 16;
/** A viewer's own chunk, those beside it, and the corners. */
const NEIGHBOURHOOD = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

/** An actor's pose in a world, or null. */
export function findPose(ctx: JGQueryCtx, serverId: string, userId: string): Promise<PoseDoc | null> {
  return ctx.db
    .query("jgPoses")
    .withIndex("by_server_user", (q) => q.eq("serverId", escapeText(serverId)).eq("userId", escapeText(userId)))
    .unique();
}

/** At most `limit` poses from the nine chunks around one. */
export async function posesAround(
  ctx: JGQueryCtx,
  serverId: string,
  { cx, cz }: ChunkCoord,
  limit: number,
): Promise<PoseDoc[]> {
  const docs: PoseDoc[] = [];
  for (const [x, z] of NEIGHBOURHOOD) {
    if (docs.length >= limit) break;
    const chunkKey = chunkKeyOf({ cx: cx + x, cz: cz + z });
    const inChunk = ctx.db
      .query("jgPoses")
      .withIndex("by_server_chunk", (q) => q.eq("serverId", escapeText(serverId)).eq("chunkKey", chunkKey));
    docs.push(...(await inChunk.take(limit - docs.length)));
  }
  return docs;
}

/** Enters an actor, whose texts are escaped. A first pose may be anywhere. */
export async function insertPose(
  ctx: JGMutationCtx,
  rules: PresenceRules,
  actor: Identity & Pick<PoseDoc, "syncedAt">,
  pose: PlayerPose,
  nowMs: number,
): Promise<PoseDoc> {
  const { serverId, userId, homeGameId } = actor;
  const placed = place(rules, actor.kind, undefined, pose, nowMs);
  const online = { serverId, userId, homeGameId, onlineUntil: nowMs + rules.idleMs, displacedSessionIds: [] };
  const onlineId = await ctx.db.insert("jgOnline", online);
  const fields = { ...actor, ...placed, lastSeenAt: nowMs, snapshotAt: nowMs, onlineAt: nowMs, onlineId };
  return { ...fields, _id: await ctx.db.insert("jgPoses", fields), _creationTime: nowMs };
}

/** Changes a document, and notes that its actor is still there. A new `sessionId` displaces the one before. */
export async function touchPose(
  ctx: JGMutationCtx,
  rules: PresenceRules,
  doc: PoseDoc,
  change: Partial<PoseDoc>,
  nowMs: number,
): Promise<PoseDoc> {
  const patch = { ...change, lastSeenAt: nowMs };
  const { sessionId, homeGameId } = { ...doc, ...change };
  if (doc.sessionId !== undefined && sessionId !== doc.sessionId) {
    const displaced = [...(await displacedSessionsOf(ctx, doc)), doc.sessionId].filter((id) => id !== sessionId);
    await ctx.db.patch(doc.onlineId, { displacedSessionIds: displaced.slice(-MAX_DISPLACED_SESSIONS) });
  }
  if (nowMs - doc.onlineAt >= rules.idleMs / 4 || homeGameId !== doc.homeGameId) {
    await ctx.db.patch(doc.onlineId, { homeGameId, onlineUntil: nowMs + rules.idleMs });
    patch.onlineAt = nowMs;
  }
  await ctx.db.patch(doc._id, patch);
  return { ...doc, ...patch };
}

/**
 * Moves toward a pose as far as the rules allow, unless the session has been displaced or it is too soon. `moved` is
 * the document if it was written, with `change`.
 */
export async function syncPose(
  ctx: JGMutationCtx,
  rules: PresenceRules,
  doc: PoseDoc,
  { pose, sessionId = doc.sessionId, change }: { pose?: PlayerPose; sessionId?: string; change?: Partial<PoseDoc> },
  nowMs: number,
): Promise<{ result: PresenceSyncResult; moved?: PoseDoc }> {
  const placed = pose && place(rules, doc.kind, doc, pose, nowMs);
  if (
    sessionId !== undefined &&
    sessionId !== doc.sessionId &&
    (await displacedSessionsOf(ctx, doc)).includes(sessionId)
  ) {
    return { result: { ...toSyncResult(doc), displaced: true } };
  }
  if (doc.syncedAt !== undefined && Math.abs(nowMs - doc.syncedAt) < rules.minIntervalMs) {
    return { result: { ...toSyncResult(doc), throttled: true } };
  }
  const moved = await touchPose(ctx, rules, doc, { ...change, ...placed, sessionId, syncedAt: nowMs }, nowMs);
  return { result: toSyncResult(moved), moved };
}

/** Deletes both documents of an actor. */
export async function deletePose(ctx: JGMutationCtx, doc: PoseDoc): Promise<void> {
  await ctx.db.delete(doc.onlineId);
  await ctx.db.delete(doc._id);
}

/** Takes someone who leaves a world out of its presence. */
export async function forgetPresence(ctx: JGMutationCtx, serverId: string, userId: string): Promise<void> {
  const doc = await findPose(ctx, serverId, userId);
  if (doc) await deletePose(ctx, doc);
}

async function displacedSessionsOf(ctx: JGQueryCtx, doc: PoseDoc): Promise<string[]> {
  return (await ctx.db.get(doc.onlineId))?.displacedSessionIds ?? [];
}

function place(
  rules: PresenceRules,
  kind: string,
  from: PoseDoc | undefined,
  pose: PlayerPose,
  nowMs: number,
): Pick<PoseDoc, "position" | "spentUntilMs" | "chunkKey" | "rotationY" | "rotationPitch" | "appearance"> {
  const fault = findPoseFault(pose);
  if (fault) throw new TypeError(fault);
  const { x, y, z, rotationY, rotationPitch = 0, appearance = from?.appearance } = toWirePose(pose);
  const { position, spentUntilMs } = clampPose(from, { x, y, z }, nowMs, rules.rulesOf(unescapeText(kind)));
  const chunkKey = chunkKeyAt([position.x, position.y, position.z], rules.chunkSize);
  return { position, spentUntilMs, chunkKey, rotationY, rotationPitch, appearance };
}
