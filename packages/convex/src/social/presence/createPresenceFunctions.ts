import { checkOptions, findPoseFault } from "@jgengine/core/internal";
import type { PlayerPose } from "@jgengine/core/multiplayer";
import { chunkKeyAt, parseChunkKey } from "@jgengine/core/runtime/worldChunks";
import type { RegisteredMutation, RegisteredQuery } from "convex/server";
import { v } from "convex/values";
import { authModeOf, type JgAuthMode } from "../../identity.js";
import { findCaller } from "../../rooms/findMember.js";
import { unescapeText } from "../../storage/escapeText.js";
import { mutation, query } from "../../tables/functionBuilders.js";
import { malformed } from "../refusals.js";
import type { InWorld, PresenceSyncArgs } from "../socialApi.js";
import { type SweepMutation, sweepMutation } from "../sweep.js";
import { createWorldPresenceStore } from "./createWorldPresenceStore.js";
import { findPose, insertPose, posesAround, syncPose } from "./poseDocs.js";
import {
  type PresenceListRow,
  type PresenceSyncResult,
  toListRow,
  toSyncResult,
  type WirePose,
} from "./presenceRows.js";
import { PRESENCE_OPTIONS, resolvePresenceRules, type WorldPresenceOptions } from "./presenceRules.js";

const MAX_NAME_LENGTH = 64;

/**
 * The functions of `convex/presence.ts`, by which the members of a world see those near them.
 * @capability Serve presence from Convex
 */
export function createPresenceFunctions(
  options: Omit<WorldPresenceOptions, "snapshotIntervalMs"> & { readonly auth?: JgAuthMode } = {},
): {
  /** The poses around `viewerChunkKey`, else around the caller, else around the origin. Empty for a non-member. */
  list: RegisteredQuery<"public", InWorld & { viewerChunkKey?: string }, Promise<PresenceListRow[]>>;
  /** Null for a non-member. */
  sync: RegisteredMutation<"public", PresenceSyncArgs, Promise<PresenceSyncResult | null>>;
  reapIdlePresence: SweepMutation;
} {
  checkOptions("createPresenceFunctions", options, ["auth", ...PRESENCE_OPTIONS]);
  const { auth: mode, ...storeOptions } = options;
  const auth = authModeOf(mode);
  const rules = resolvePresenceRules(storeOptions);
  const store = createWorldPresenceStore(storeOptions);
  const text = v.optional(v.string());
  const inWorld = { serverId: v.string(), externalId: text };
  const place = { x: v.number(), y: v.number(), z: v.number(), rotationY: v.number() };
  const poseField = v.object({ ...place, rotationPitch: v.optional(v.number()), appearance: text });

  return {
    list: query({
      args: { ...inWorld, viewerChunkKey: text },
      async handler(ctx, args) {
        const member = await findCaller(ctx, auth, args);
        if (!member) return [];
        const own = args.viewerChunkKey === undefined ? await findPose(ctx, member.serverId, member.userId) : null;
        const centre = parseChunkKey(args.viewerChunkKey ?? own?.chunkKey ?? "0,0");
        if (!centre) throw malformed("viewerChunkKey must come from chunkKeyAt.");
        const docs = await posesAround(ctx, member.serverId, centre, rules.maxNearby);
        // However dense the crowd, a player sees itself.
        if (own && !docs.some((doc) => doc._id === own._id)) docs.splice(-1, 1, own);
        return docs.map(toListRow);
      },
    }),
    sync: mutation({
      args: { ...inWorld, pose: poseField, sessionId: text, label: text },
      async handler(ctx, args) {
        const member = await findCaller(ctx, auth, args);
        if (!member) return null;
        const { sessionId, label } = args;
        if ([sessionId, label].some((name = "") => unescapeText(name).length > MAX_NAME_LENGTH)) {
          throw malformed(`A sessionId or label may have ${MAX_NAME_LENGTH} characters.`);
        }
        const pose = readPose(args.pose);
        const nowMs = Date.now();
        if (member.role === "spectator") {
          const { x, y, z, rotationY, rotationPitch = 0 } = pose;
          const viewerChunkKey = chunkKeyAt([x, y, z], rules.chunkSize);
          return { pose: { x, y, z, rotationY, rotationPitch }, lastSeenAt: nowMs, displaced: false, viewerChunkKey };
        }
        const doc = await findPose(ctx, member.serverId, member.userId);
        if (doc) {
          const change = { label: label ?? doc.label };
          return (await syncPose(ctx, rules, doc, { pose, sessionId, change }, nowMs)).result;
        }
        const { serverId, userId, gameId: homeGameId } = member.doc;
        const actor = { serverId, userId, homeGameId, kind: "player", sessionId, label, syncedAt: nowMs };
        return toSyncResult(await insertPose(ctx, rules, actor, pose, nowMs));
      },
    }),
    reapIdlePresence: sweepMutation((ctx, batchSize) => store.reap(ctx, { batchSize })),
  };
}

function readPose({ appearance, ...place }: WirePose): PlayerPose {
  let pose: PlayerPose;
  try {
    pose = { ...place, ...(appearance !== undefined && { appearance: JSON.parse(appearance) }) };
  } catch {
    throw malformed("A pose's appearance must be JSON.");
  }
  const fault = findPoseFault(pose);
  if (fault) throw malformed(fault);
  return pose;
}
