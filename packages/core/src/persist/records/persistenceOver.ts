import { checkList, checkString, checkWhole } from "../../base/checkOptions.js";
import { compareKeys } from "../../sim/snapshotParts.js";
import { planScenarioReset } from "../persistenceScope.js";
import { checkBoard, checkIncrements, checkProfile, writeOfChunks, writeOfPlan, writeOfServer } from "./checkWrites.js";
import { copyRecord } from "./copyRecord.js";
import { FEED_RING_LIMIT, type HostPersistence, LEADERBOARD_TOP_LIMIT } from "./hostPersistence.js";
import type { RecordStore } from "./recordStore.js";

/** A `HostPersistence` that can reset and delete. */
export type ResettablePersistence = HostPersistence &
  Required<Pick<HostPersistence, "resetScenario" | "deleteServer" | "forgetMembers">>;

/** Adds to a store what all of them share: it checks arguments, copies what goes in and out, and puts lists in order. */
export function persistenceOver(store: RecordStore): ResettablePersistence {
  const game = (id: string): string => checkString("gameId", id);
  const server = (id: string): string => checkString("serverId", id);
  const user = (id: string): string => checkString("userId", id);
  const copyEach = <T>(records: readonly T[]): T[] => records.map((record) => copyRecord(record));

  return {
    savePlan: async (plan) => store.write(writeOfPlan(plan)),

    loadServer: async (serverId) => copyRecord(await store.server(server(serverId))),
    saveServer: async (record) => store.write(writeOfServer(record)),
    listServers: async (gameId) =>
      copyEach(await store.servers(game(gameId))).sort((a, b) => a.createdAt - b.createdAt),

    loadMember: async ({ serverId, userId }) => copyRecord(await store.member(server(serverId), user(userId))),
    loadMembers: async (serverId) =>
      copyEach(await store.presentMembers(server(serverId))).sort((a, b) => compareKeys(a.userId, b.userId)),

    async loadProfile({ gameId, userId }) {
      const held = await store.profile(game(gameId), user(userId));
      return held?.record ? copyRecord({ ...held.record, heldBy: held.heldBy ?? undefined }) : null;
    },
    takeProfile: async ({ gameId, userId, serverId }) =>
      copyRecord(await store.takeProfile(game(gameId), user(userId), server(serverId))),
    saveProfile: async (record) => store.saveProfile(checkProfile(record)),

    async loadChunks(serverId, chunkKeys) {
      const asked = chunkKeys === undefined ? null : [...new Set(checkList("chunkKeys", chunkKeys))];
      for (const key of asked ?? []) checkString("A chunk key", key);
      const chunks = copyEach(await store.chunks(server(serverId), asked));
      return chunks.sort((a, b) => compareKeys(a.chunkKey, b.chunkKey));
    },
    saveChunks: async (serverId, chunks) => store.write(writeOfChunks(serverId, chunks)),

    loadFeed: async ({ serverId, action }) =>
      copyEach(await store.feed(server(serverId), checkString("action", action))),
    async appendFeed({ serverId, action, entry, limit = FEED_RING_LIMIT }) {
      const copy = copyRecord(entry, "entry");
      return copyEach(
        await store.appendFeed(server(serverId), checkString("action", action), copy, checkWhole("limit", limit, 1)),
      );
    },

    applyLeaderboardIncrements: async (gameId, increments) =>
      store.addScores(checkIncrements(game(gameId), increments)),
    async getLeaderboardTop({ limit = LEADERBOARD_TOP_LIMIT, ...board }) {
      return copyEach(
        await store.top(checkBoard(board), checkWhole("limit", Math.min(limit, LEADERBOARD_TOP_LIMIT), 0)),
      );
    },
    async getLeaderboardProfile({ gameId, userId }) {
      const totals = await store.profileTotals(game(gameId), user(userId));
      return Object.fromEntries(totals.sort(([a], [b]) => compareKeys(a, b)));
    },

    deleteServer: async (serverId) => store.deleteServer(server(serverId)),
    async forgetMembers({ serverId, keep }) {
      checkWhole("keep", keep, 0);
      const past = await store.pastMembers(server(serverId));
      const oldest = [...past].sort((a, b) => (b.leftAt ?? 0) - (a.leftAt ?? 0)).slice(keep);
      if (oldest.length > 0)
        await store.deleteMembers(
          serverId,
          oldest.map(({ userId }) => userId),
        );
    },

    resetScenario: async (reset) => store.reset(planScenarioReset({ ...reset, serverId: reset.serverId ?? undefined })),
  };
}
