import { checkCallback } from "../../base/checkOptions.js";
import { describeValue } from "../../codec/plainValue.js";
import type { NormalizedScenarioReset } from "../persistenceScope.js";
import type { GameServerRecord } from "./hostRecords.js";
import { recordRules } from "./recordRules.js";
import type { RecordStore, ScoreChange, WorldWrite } from "./recordStore.js";
import type { RecordTables, RowChange } from "./recordTables.js";

/**
 * Runs a step on the tables, and resolves with its result once all that the step saw or changed is stored. A step
 * lists its changes, which are applied when it returns, so one that throws changes nothing.
 */
export type Transact = <T>(step: (tables: RecordTables, changes: RowChange[]) => T) => Promise<T>;

/** A store over tables in memory, whether or not a journal is behind them. */
export function tableStore(transact: Transact, now: () => number): RecordStore {
  checkCallback("now", now);
  const change = (list: (tables: RecordTables) => Iterable<RowChange>): Promise<void> =>
    transact((tables, changes) => {
      for (const row of list(tables)) changes.push(row);
    });

  return {
    write: (write) => change((tables) => changesOfWrite(tables, write)),
    server: (serverId) => transact((tables) => tables.server(serverId)?.record ?? null),
    servers: (gameId) => transact((tables) => inOrder(tables.group("servers", gameId)).map(({ record }) => record)),
    member: (serverId, userId) => transact((tables) => tables.group("members", serverId).get(userId) ?? null),
    presentMembers: (serverId) => transact((tables) => tables.presentMembers(serverId)),
    pastMembers: (serverId) =>
      transact((tables) => [...tables.group("members", serverId).values()].filter(({ isPresent }) => !isPresent)),
    deleteMembers: (serverId, userIds) =>
      change((tables) =>
        userIds
          .filter((userId) => !tables.group("members", serverId).get(userId)?.isPresent)
          .map((userId): RowChange => ["members", serverId, userId, undefined]),
      ),
    deleteServer: (serverId) => change((tables) => changesOfDeletion(tables, serverId)),
    profile: (gameId, userId) => transact((tables) => tables.group("profiles", gameId).get(userId) ?? null),
    takeProfile: (gameId, userId, serverId) =>
      transact((tables, changes) => {
        const { record = null, heldBy } = tables.group("profiles", gameId).get(userId) ?? {};
        if (heldBy !== serverId) changes.push(["profiles", gameId, userId, { record, heldBy: serverId }]);
        return record;
      }),
    saveProfile: (record) =>
      change((tables) => {
        const heldBy = tables.group("profiles", record.gameId).get(record.userId)?.heldBy ?? null;
        return [["profiles", record.gameId, record.userId, { record, heldBy }]];
      }),
    chunks: (serverId, chunkKeys) =>
      transact((tables) => {
        const chunks = tables.group("chunks", serverId);
        return chunkKeys?.flatMap((key) => chunks.get(key) ?? []) ?? [...chunks.values()];
      }),
    feed: (serverId, action) =>
      transact((tables) => inOrder(tables.group("feeds", JSON.stringify([serverId, action]))).map((row) => row.entry)),
    appendFeed: (serverId, action, entry, limit) =>
      transact((tables, changes) => {
        const feed = JSON.stringify([serverId, action]);
        const added = { order: tables.nextOrder(), entry };
        const rows = [...inOrder(tables.group("feeds", feed)), added];
        changes.push(["feeds", feed, String(added.order), added]);
        for (const { order } of rows.slice(0, -limit)) changes.push(["feeds", feed, String(order), undefined]);
        return rows.slice(-limit).map((row) => row.entry);
      }),
    addScores: (scores) => change((tables) => changesOfScores(tables, scores)),
    top: (board, limit) =>
      transact((tables) =>
        tables
          .top(JSON.stringify(board))
          .slice(0, limit)
          .map(({ userId, value }) => ({ userId, value })),
      ),
    profileTotals: (gameId, userId) => transact((tables) => tables.profileTotals(gameId, userId)),
    reset: (reset) => change((tables) => changesOfReset(tables, reset, now())),
  };
}

function* changesOfWrite(tables: RecordTables, write: WorldWrite): Generator<RowChange> {
  const { serverId, planId } = write;
  if (planId !== undefined) {
    const lastId = tables.group("plans", serverId).get("");
    if (planId === lastId) return;
    if (planId !== null || lastId !== undefined) yield ["plans", serverId, "", planId ?? undefined];
  }
  if (write.server) yield changeOfServer(tables, write.server);
  for (const record of write.profiles) {
    const heldBy = tables.group("profiles", record.gameId).get(record.userId)?.heldBy ?? serverId;
    if (heldBy !== serverId) throw recordRules.profileMoved(serverId, record.userId);
    yield ["profiles", record.gameId, record.userId, { record, heldBy }];
  }
  for (const member of write.members) yield ["members", serverId, member.userId, member];
  for (const chunk of write.chunks) yield ["chunks", serverId, chunk.chunkKey, chunk];
  for (const chunkKey of write.deletedChunks) yield ["chunks", serverId, chunkKey, undefined];
  yield* changesOfScores(tables, write.scores);
}

function changeOfServer(tables: RecordTables, record: GameServerRecord): RowChange {
  const { serverId, gameId } = record;
  const stored = tables.server(serverId);
  if (stored && stored.record.gameId !== gameId) throw recordRules.wrongGame(serverId, gameId);
  return ["servers", gameId, serverId, { order: stored?.order ?? tables.nextOrder(), record }];
}

function* changesOfScores(tables: RecordTables, scores: readonly ScoreChange[]): Generator<RowChange> {
  for (const { board, userId, by } of scores) {
    const group = JSON.stringify(board);
    const before = tables.group("scores", group).get(userId)?.value;
    const value = (before ?? 0) + by;
    if (!Number.isFinite(value)) {
      throw new RangeError(`The total ${describeValue(board[3])} of ${describeValue(userId)} would overflow.`);
    }
    if (value !== before) yield ["scores", group, userId, { order: tables.nextOrder(), userId, value }];
  }
}

function* changesOfDeletion(tables: RecordTables, serverId: string): Generator<RowChange> {
  const stored = tables.server(serverId);
  if (stored) yield ["servers", stored.record.gameId, serverId, undefined];
  for (const table of ["plans", "members", "chunks"] as const) {
    for (const key of tables.group(table, serverId).keys()) yield [table, serverId, key, undefined];
  }
  for (const feed of tables.feedsOf(serverId)) {
    for (const key of tables.group("feeds", feed).keys()) yield ["feeds", feed, key, undefined];
  }
}

function* changesOfReset(tables: RecordTables, reset: NormalizedScenarioReset, now: number): Generator<RowChange> {
  const { gameId, serverId } = reset;
  const stored = serverId === null ? [...tables.group("servers", gameId).values()] : [tables.server(serverId)];
  const servers = stored.flatMap((row) => row?.record ?? []);
  for (const server of servers) {
    if (server.gameId !== gameId) throw recordRules.wrongGame(server.serverId, gameId);
    yield changeOfServer(tables, recordRules.resetServer(server, reset, now));
    if (!reset.wipeChunks) continue;
    for (const key of tables.group("chunks", server.serverId).keys()) yield ["chunks", server.serverId, key, undefined];
  }
  for (const [userId, held] of tables.group("profiles", gameId)) {
    const record = recordRules.resetProfile(held, servers, reset, now);
    if (record) yield ["profiles", gameId, userId, { record, heldBy: held.heldBy }];
  }
}

function inOrder<Row extends { readonly order: number }>(rows: ReadonlyMap<string, Row>): Row[] {
  return [...rows.values()].sort((a, b) => a.order - b.order);
}
