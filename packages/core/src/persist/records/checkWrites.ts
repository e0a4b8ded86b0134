import { checkChoice, checkList, checkNumber, checkString } from "../../base/checkOptions.js";
import { describeValue } from "../../codec/plainValue.js";
import { copyRecord } from "./copyRecord.js";
import type {
  GameServerRecord,
  LeaderboardIncrement,
  PlayerProfileRecord,
  ServerPersistPlan,
  WorldChunkRecord,
} from "./hostRecords.js";
import type { Board, ScoreChange, WorldWrite } from "./recordStore.js";

const NOTHING = { server: null, members: [], profiles: [], chunks: [], deletedChunks: [], scores: [] } as const;

/** Checks and copies a plan. Of two rows with one key the last counts, and a chunk that is written is not deleted. */
export function writeOfPlan(plan: ServerPersistPlan): WorldWrite {
  const serverId = checkString("plan.server.serverId", plan?.server?.serverId);
  const { chunks } = writeOfChunks(serverId, plan.chunks);
  const written = new Set(chunks.map((chunk) => chunk.chunkKey));
  const deleted = checkList("deletedChunks", plan.deletedChunks).map((key) => checkString("A deleted chunk", key));
  const members = checkList("members", plan.members ?? []).map((member) => copyOfWorld(serverId, member, "member"));
  const profiles = checkList("profiles", plan.profiles).map(checkProfile);
  const isChanged = checkChoice("plan.changed.any", plan.changed?.any, [true, false]);
  return {
    serverId,
    planId: plan.id === undefined ? null : checkString("plan.id", plan.id),
    server: isChanged ? writeOfServer(plan.server).server : null,
    members: lastOfEach(members, (member) => checkString("member.userId", member.userId)),
    profiles: lastOfEach(profiles, ({ gameId, userId }) => JSON.stringify([gameId, userId])),
    chunks,
    deletedChunks: [...new Set(deleted)].filter((key) => !written.has(key)),
    scores: checkIncrements(plan.server.gameId, plan.leaderboard, serverId),
  };
}

/** Checks and copies a world's record. */
export function writeOfServer(record: GameServerRecord): WorldWrite {
  const serverId = checkString("server.serverId", record?.serverId);
  checkString("server.gameId", record.gameId);
  checkNumber("server.createdAt", record.createdAt);
  return { ...NOTHING, serverId, server: copyRecord(record, "server") };
}

/** Checks and copies chunks. */
export function writeOfChunks(serverId: string, chunks: readonly WorldChunkRecord[]): WorldWrite {
  checkString("serverId", serverId);
  const copies = checkList("chunks", chunks).map((chunk) => copyOfWorld(serverId, chunk, "chunk"));
  return { ...NOTHING, serverId, chunks: lastOfEach(copies, (chunk) => checkString("chunk.chunkKey", chunk.chunkKey)) };
}

/** Checks and copies a profile. It leaves out the `heldBy` that `loadProfile` adds. */
export function checkProfile(profile: PlayerProfileRecord): PlayerProfileRecord {
  checkString("profile.gameId", profile?.gameId);
  checkString("profile.userId", profile.userId);
  return copyRecord({ ...profile, heldBy: undefined }, "profile");
}

/** Sums the increments of each total, so that every store rounds alike. `serverId` is for those that name none. */
export function checkIncrements(
  gameId: string,
  increments: readonly LeaderboardIncrement[],
  serverId?: string,
): ScoreChange[] {
  const changes = new Map<string, ScoreChange>();
  for (const increment of checkList("Leaderboard increments", increments)) {
    const board = checkBoard({ ...increment, gameId, serverId: increment?.serverId ?? serverId });
    const userId = checkString("increment.userId", increment.userId);
    const key = JSON.stringify([board, userId]);
    const by = checkNumber("increment.by", increment.by) + (changes.get(key)?.by ?? 0);
    if (increment.by !== 0) changes.delete(key);
    changes.set(key, { board, userId, by: checkNumber("The sum of a total's increments", by) });
  }
  return [...changes.values()];
}

/** The leaderboard that a query or an increment names. */
export function checkBoard(of: { gameId: string } & Pick<LeaderboardIncrement, "stat" | "scope" | "serverId">): Board {
  const scope = checkChoice("scope", of.scope, ["global", "server", "profile"] as const);
  const serverId = scope === "server" ? checkString('With the scope "server", serverId', of.serverId) : null;
  return [checkString("gameId", of.gameId), scope, serverId, checkString("stat", of.stat)];
}

function copyOfWorld<T extends { serverId: string }>(serverId: string, row: T, label: string): T {
  if (row?.serverId === serverId) return copyRecord(row, label);
  throw new TypeError(`${label}.serverId must be ${describeValue(serverId)}, not ${describeValue(row?.serverId)}.`);
}

function lastOfEach<T>(rows: readonly T[], keyOf: (row: T) => string): T[] {
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}
