// The records behind the committed samples of their formats. `writeFormatRecords` made those, and must not change.
import { expect } from "bun:test";

const [gameId, serverId, userId] = ["formats", "v1 \0\ud800", "__proto__"];
const VALUES = { z: -0, a: [0.1 + 0.2, null, true, "é😀\0\udfff"] };
const server = {
  serverId,
  gameId,
  status: "running",
  memberUserIds: [userId],
  slotsPerServer: 4,
  save: { auto: "5s", scope: "player+chunks" },
  serverState: { entities: [], objects: [], session: VALUES },
  sessionPlayers: {},
  revision: 2,
  createdAt: 1000,
  updatedAt: 2000,
};
const member = { serverId, userId, isPresent: true, rows: VALUES };
const playerState = { userId, inventories: {}, economy: { gold: 7 }, unlocks: [] };
const profile = { gameId, userId, playerState, revision: 1, updatedAt: 2000 };
const chunk = (chunkKey) => ({ serverId, chunkKey, snapshot: { chunkKey, objects: [], entities: [] }, updatedAt: 1 });
const points = (userId, scope, by) => ({ userId, stat: "points", scope, by });
const plan = {
  id: "last",
  server,
  members: [member],
  profiles: [profile],
  chunks: [chunk("0,0")],
  deletedChunks: ["1,1"],
  leaderboard: [points("zed", "global", 2), points(userId, "global", 2), points(userId, "profile", 0.5)],
  changed: { serverState: true, sessionPlayers: false, revision: true, any: true },
};
const feed = { serverId, action: "chat" };

/** Writes one of every kind of record. */
export async function writeFormatRecords(records) {
  await records.saveChunks(serverId, [chunk("1,1")]);
  await records.savePlan(plan);
  for (const entry of ["gone", "first", VALUES]) await records.appendFeed({ ...feed, entry, limit: 2 });
}

/** Checks that `records` hold what `writeFormatRecords` wrote, and that they take more. */
export async function expectFormatRecords(records) {
  await records.savePlan(plan);
  expect(await records.listServers(gameId)).toEqual([server]);
  expect(Object.keys((await records.loadServer(serverId)).serverState.session)).toEqual(["z", "a"]);
  expect(await records.loadMembers(serverId)).toEqual([member]);
  expect(await records.loadProfile({ gameId, userId })).toEqual({ ...profile, heldBy: serverId });
  expect(await records.loadChunks(serverId, ["0,0", "1,1"])).toEqual([chunk("0,0")]);
  expect(await records.getLeaderboardProfile({ gameId, userId })).toEqual({ points: 0.5 });
  expect(await records.appendFeed({ ...feed, entry: "new" })).toEqual(["first", VALUES, "new"]);
  await records.applyLeaderboardIncrements(gameId, [points("ann", "global", 2)]);
  const top = await records.getLeaderboardTop({ gameId, stat: "points", scope: "global" });
  expect(top).toEqual(["zed", userId, "ann"].map((userId) => ({ userId, value: 2 })));
}
