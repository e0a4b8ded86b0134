import { checkNumber, checkOptions } from "@jgengine/core/internal";
import type { PlayerPose } from "@jgengine/core/multiplayer";
import { parseChunkKey } from "@jgengine/core/runtime/worldChunks";
import { escapeText } from "../../storage/escapeText.js";
import type { JGMutationCtx, JGQueryCtx } from "../../tables/jgengineTables.js";
import { type SweepResult, sweepBatch } from "../sweep.js";
import { storedKey, storedOptionalKey } from "../texts.js";
import { deletePose, findPose, insertPose, type PoseDoc, posesAround, syncPose, touchPose } from "./poseDocs.js";
import { type PresenceSyncResult, toRecord, type WorldPresenceRecord } from "./presenceRows.js";
import { PRESENCE_OPTIONS, resolvePresenceRules, type WorldPresenceOptions } from "./presenceRules.js";

export type { WorldPresenceOptions, WorldPresenceRecord };

/** Stores where an actor last was, in the game's own tables. It runs in the mutation that gave it. */
export type PresenceSnapshotWriter = (presence: WorldPresenceRecord, nowMs: number) => Promise<void>;

type Actor = { serverId: string; actorExternalId: string; sessionId?: string; nowMs?: number };

/** Presence for a game's own functions. It checks nobody's identity or access: do that first. */
export interface WorldPresenceStore {
  /** An actor's presence in a world, or without `serverId` the one that they were last seen in. */
  active(ctx: JGQueryCtx, actorExternalId: string, serverId?: string): Promise<WorldPresenceRecord | null>;
  /** Enters an actor at `spawn` (the origin). One who is there stays put, and `sessionId` takes them over. */
  ensure(
    ctx: JGMutationCtx,
    args: Actor & { homeGameId: string; kind: string; ownerActorId?: string; label?: string; spawn?: PlayerPose },
  ): Promise<WorldPresenceRecord>;
  /** Moves an actor, or without `pose` keeps them online. Null if they are not there. A malformed pose throws. */
  sync(
    ctx: JGMutationCtx,
    args: Actor & { pose?: PlayerPose },
    writeSnapshot?: PresenceSnapshotWriter,
  ): Promise<PresenceSyncResult | null>;
  /** Takes an actor out, unless `sessionId` is given and another has them. Gives whether it did. */
  revoke(ctx: JGMutationCtx, args: Actor, writeSnapshot?: PresenceSnapshotWriter): Promise<boolean>;
  /** The actors in a chunk and the eight around it. `viewerChunkKey` defaults to the origin's. */
  nearby(ctx: JGQueryCtx, args: { serverId: string; viewerChunkKey?: string }): Promise<WorldPresenceRecord[]>;
  /** Takes out one batch (256) of the actors, of any world, who have been silent for `idleMs`. */
  reap(
    ctx: JGMutationCtx,
    args?: { batchSize?: number; nowMs?: number },
    writeSnapshot?: PresenceSnapshotWriter,
  ): Promise<SweepResult>;
}

const ACTOR = ["serverId", "actorExternalId", "sessionId", "nowMs"];
const ORIGIN: PlayerPose = { x: 0, y: 0, z: 0, rotationY: 0 };

/**
 * Presence by neighbourhood, for a game with its own identities, bots or spawn points.
 * @capability Keep presence in your own Convex functions
 */
export function createWorldPresenceStore(options: WorldPresenceOptions = {}): WorldPresenceStore {
  checkOptions("createWorldPresenceStore", options, [...PRESENCE_OPTIONS, "snapshotIntervalMs"]);
  const rules = resolvePresenceRules(options);

  async function remove(
    ctx: JGMutationCtx,
    doc: PoseDoc,
    nowMs: number,
    write?: PresenceSnapshotWriter,
  ): Promise<void> {
    await write?.(toRecord(doc), nowMs);
    await deletePose(ctx, doc);
  }

  return {
    async active(ctx, actorExternalId, serverId) {
      const anywhere = ctx.db
        .query("jgPoses")
        .withIndex("by_user_seen", (q) => q.eq("userId", escapeText(actorExternalId)));
      const doc = await (serverId === undefined
        ? anywhere.order("desc").first()
        : findPose(ctx, serverId, actorExternalId));
      return doc && toRecord(doc);
    },
    async ensure(ctx, args) {
      const nowMs = begin("ensure", args, [...ACTOR, "homeGameId", "kind", "ownerActorId", "label", "spawn"]);
      const actor = {
        serverId: storedKey("serverId", args.serverId),
        userId: storedKey("actorExternalId", args.actorExternalId),
        homeGameId: storedKey("homeGameId", args.homeGameId),
        kind: storedKey("kind", args.kind),
        ownerActorId: storedOptionalKey("ownerActorId", args.ownerActorId),
        label: storedOptionalKey("label", args.label),
        sessionId: storedOptionalKey("sessionId", args.sessionId),
      };
      const doc = await findPose(ctx, args.serverId, args.actorExternalId);
      return toRecord(
        await (doc
          ? touchPose(ctx, rules, doc, actor, nowMs)
          : insertPose(ctx, rules, actor, args.spawn ?? ORIGIN, nowMs)),
      );
    },
    async sync(ctx, args, writeSnapshot) {
      const nowMs = begin("sync", args, [...ACTOR, "pose"]);
      const doc = await findPose(ctx, args.serverId, args.actorExternalId);
      if (!doc) return null;
      const isDue = writeSnapshot !== undefined && nowMs - doc.snapshotAt >= rules.snapshotIntervalMs;
      const sessionId = storedOptionalKey("sessionId", args.sessionId);
      const change = isDue ? { snapshotAt: nowMs } : {};
      const { result, moved } = await syncPose(ctx, rules, doc, { pose: args.pose, sessionId, change }, nowMs);
      if (moved && isDue) await writeSnapshot(toRecord(moved), nowMs);
      return result;
    },
    async revoke(ctx, args, writeSnapshot) {
      const nowMs = begin("revoke", args, ACTOR);
      const doc = await findPose(ctx, args.serverId, args.actorExternalId);
      if (!doc || (args.sessionId !== undefined && escapeText(args.sessionId) !== doc.sessionId)) return false;
      await remove(ctx, doc, nowMs, writeSnapshot);
      return true;
    },
    async nearby(ctx, args) {
      checkOptions("nearby", args, ["serverId", "viewerChunkKey"]);
      const centre = parseChunkKey(args.viewerChunkKey ?? "0,0");
      if (!centre)
        throw new TypeError(`viewerChunkKey must come from chunkKeyAt, not be ${JSON.stringify(args.viewerChunkKey)}.`);
      return (await posesAround(ctx, args.serverId, centre, rules.maxNearby)).map(toRecord);
    },
    async reap(ctx, args = {}, writeSnapshot) {
      const nowMs = begin("reap", args, ["batchSize", "nowMs"]);
      const idle = ctx.db.query("jgPoses").withIndex("by_seen", (q) => q.lte("lastSeenAt", nowMs - rules.idleMs));
      return sweepBatch(idle, (doc) => remove(ctx, doc, nowMs, writeSnapshot), args.batchSize);
    },
  };
}

/** Checks a call's arguments, and gives its time. */
function begin(name: string, args: { nowMs?: number }, known: readonly string[]): number {
  checkOptions(name, args, known);
  return checkNumber("nowMs", args.nowMs ?? Date.now());
}
