import type { HeldProfile, KeyedQueue, RecordStore } from "@jgengine/core/internal";
import type { GameServerRecord, PlayerProfileRecord, ServerMemberRecord } from "@jgengine/core/runtime/hostPersistence";
import type { Database } from "../createDatabase.js";
import { uuidOf } from "../worldKey.js";
import { decodeRecord, encodeRecord, scoreColumns } from "./encodeRecords.js";
import type { RecordWorlds } from "./recordWorlds.js";
import { resetRecords } from "./resetRecords.js";

const SERVER = "SELECT data FROM jgengine_servers WHERE world = $1";
const SERVERS = "SELECT data FROM jgengine_servers WHERE game = $1 ORDER BY made";
const MEMBER = "SELECT data FROM jgengine_members WHERE member = $1";
const PRESENT_MEMBERS = "SELECT data FROM jgengine_members WHERE world = $1 AND is_present";
const PAST_MEMBERS = "SELECT data FROM jgengine_members WHERE world = $1 AND NOT is_present";
const DELETE_MEMBERS = "DELETE FROM jgengine_members WHERE member = ANY ($1) AND NOT is_present";
const PROFILE = "SELECT holder_name, data FROM jgengine_profiles WHERE profile = $1 AND data IS NOT NULL";
const PUT_PROFILE = "SELECT data FROM jgengine_put_profile($1, $2, $3, $4, $5) data WHERE data IS NOT NULL";
const CHUNKS = "SELECT data FROM jgengine_chunks WHERE chunk = ANY ($1)";
const ALL_CHUNKS = "SELECT data FROM jgengine_chunks WHERE world = $1";
const FEED = "SELECT data FROM jgengine_feeds WHERE feed = $1 ORDER BY entry";
const APPEND = "SELECT data FROM jgengine_append($1, $2, $3, $4) ORDER BY entry";
const ADD_SCORES = "SELECT jgengine_add_scores($1, $2, $3, $4, $5)";
// As text, a float8 has only as many digits as the session's settings allow.
const TOP = "SELECT name, float8send(value) AS bytes FROM jgengine_top($1, $2) ORDER BY value DESC, reached";
const TOTALS = "SELECT name, float8send(value) AS bytes FROM jgengine_scores WHERE profile = $1";

/** The records in a database. Writes to one feed or profile, or of scores to one game, go through `queue` in order. */
export function sqlRecordStore(
  database: Database,
  worlds: RecordWorlds,
  queue: KeyedQueue,
  now: () => number,
): RecordStore {
  async function all<T>(action: string, statement: string, ...params: unknown[]): Promise<T[]> {
    const rows = await database<{ data: Uint8Array }>(action, statement, params);
    return rows.map(({ data }) => decodeRecord<T>(action, data));
  }
  const one = async <T>(...call: Parameters<typeof all>): Promise<T | null> => (await all<T>(...call))[0] ?? null;

  async function totals(statement: string, ...params: unknown[]): Promise<[stat: string, userId: string, number][]> {
    const rows = await database<{ name: string; bytes: Buffer }>("read a leaderboard", statement, params);
    return rows.map(({ name, bytes }) => {
      const [, , , stat, userId] = JSON.parse(name);
      return [stat, userId, bytes.readDoubleBE()];
    });
  }

  function putProfile(gameId: string, userId: string, ...columns: unknown[]): Promise<PlayerProfileRecord | null> {
    const profile = uuidOf([gameId, userId]);
    const action = `write the profile of ${quote(userId)}`;
    return queue.run(profile, () => one(action, PUT_PROFILE, profile, uuidOf(gameId), ...columns));
  }

  return {
    write: (write) => worlds.write(write),
    server: (serverId) => one<GameServerRecord>(`load the world ${quote(serverId)}`, SERVER, uuidOf({ serverId })),
    servers: (gameId) => all(`list the worlds of ${quote(gameId)}`, SERVERS, uuidOf(gameId)),
    member: (serverId, userId) =>
      one<ServerMemberRecord>(`load a member of ${quote(serverId)}`, MEMBER, uuidOf([serverId, userId])),
    presentMembers: (serverId) => all(`load the members of ${quote(serverId)}`, PRESENT_MEMBERS, uuidOf({ serverId })),
    pastMembers: (serverId) => all(`load the past members of ${quote(serverId)}`, PAST_MEMBERS, uuidOf({ serverId })),
    async deleteMembers(serverId, userIds) {
      const members = userIds.map((userId) => uuidOf([serverId, userId]));
      await worlds.between(serverId, () => database(`forget members of ${quote(serverId)}`, DELETE_MEMBERS, [members]));
    },
    deleteServer: (serverId) => worlds.delete(serverId),

    async profile(gameId, userId): Promise<HeldProfile | null> {
      const action = `load the profile of ${quote(userId)}`;
      const [row] = await database<{ holder_name: string | null; data: Uint8Array }>(action, PROFILE, [
        uuidOf([gameId, userId]),
      ]);
      return row ? { record: decodeRecord(action, row.data), heldBy: JSON.parse(row.holder_name ?? "null") } : null;
    },
    takeProfile: (gameId, userId, serverId) =>
      putProfile(gameId, userId, uuidOf({ serverId }), JSON.stringify(serverId), null),
    async saveProfile(record) {
      await putProfile(record.gameId, record.userId, null, null, encodeRecord(record));
    },

    chunks(serverId, chunkKeys) {
      const action = `load chunks of ${quote(serverId)}`;
      const chunks = chunkKeys?.map((chunkKey) => uuidOf([serverId, chunkKey]));
      if (chunks?.length === 0) return Promise.resolve([]);
      return chunks ? all(action, CHUNKS, chunks) : all(action, ALL_CHUNKS, uuidOf({ serverId }));
    },

    feed: (serverId, action) => all(`load the feed ${quote(action)}`, FEED, uuidOf([serverId, action])),
    appendFeed(serverId, action, entry, limit) {
      const feed = uuidOf([serverId, action]);
      return queue.run(feed, () =>
        all(`add to the feed ${quote(action)}`, APPEND, feed, encodeRecord(entry), limit, uuidOf({ serverId })),
      );
    },

    async addScores(scores) {
      if (scores.length === 0) return;
      const [gameId] = scores[0].board;
      await queue.run(uuidOf(gameId), () => database("add to a leaderboard", ADD_SCORES, scoreColumns(scores)));
    },
    top: async (board, limit) =>
      (await totals(TOP, uuidOf(board), limit)).map(([, userId, value]) => ({ userId, value })),
    profileTotals: async (gameId, userId) =>
      (await totals(TOTALS, uuidOf([gameId, userId]))).map(([stat, , value]) => [stat, value]),

    reset: (reset) => resetRecords(database, reset, now()),
  };
}

function quote(id: string): string {
  return JSON.stringify(id.length > 60 ? `${id.slice(0, 60)}…` : id);
}
