// Each table is a map of groups, and each group a map of rows. A row's key in a journal is `[group, key]` as JSON.
// `servers`, `feeds` and `scores` stamp their rows from one rising count, so their order survives being stored.
import type { StoredRow } from "../worldStore.js";
import { LEADERBOARD_TOP_LIMIT } from "./hostPersistence.js";
import type { GameServerRecord, ServerMemberRecord, WorldChunkRecord } from "./hostRecords.js";
import type { Board, HeldProfile } from "./recordStore.js";

/** The row of each table, with its group and its key. */
interface Rows {
  /** gameId, serverId. */
  servers: { readonly order: number; readonly record: GameServerRecord };
  /** serverId, `""`: the id of the last plan. */
  plans: string;
  /** serverId, userId. */
  members: ServerMemberRecord;
  /** gameId, userId. */
  profiles: HeldProfile;
  /** serverId, chunkKey. */
  chunks: WorldChunkRecord;
  /** `[serverId, action]` as JSON, `order`. */
  feeds: { readonly order: number; readonly entry: unknown };
  /** The board as JSON, userId. */
  scores: Score;
}

interface Score {
  readonly order: number;
  readonly userId: string;
  readonly value: number;
}

/** A row to set, or with a value of `undefined` to delete. */
export type RowChange = {
  [T in keyof Rows]: [table: T, group: string, key: string, value: Rows[T] | undefined];
}[keyof Rows];

const EMPTY: ReadonlyMap<string, never> = new Map<string, never>();
const byRank = (a: Score, b: Score): number => b.value - a.value || a.order - b.order;

/** Every record of a persistence, in memory, with the indexes that keep a read in proportion to what it gives. */
export class RecordTables {
  private readonly tables = new Map<string, Groups<unknown>>();
  private readonly games = new Map<string, string>();
  private readonly present = new Groups<ServerMemberRecord>();
  private readonly feeds = new Groups<true>();
  private readonly totals = new Groups<number>();
  /** The leaders of each board that was asked for since one of them last fell. */
  private readonly leaders = new Map<string, Score[]>();
  private lastOrder = 0;

  /** Starts from what `storedRowOf` gave. */
  constructor(rows: Iterable<StoredRow> = []) {
    for (const { table, key, value } of rows) this.apply([table, ...JSON.parse(key), value] as RowChange);
  }

  group<T extends keyof Rows>(table: T, group: string): ReadonlyMap<string, Rows[T]> {
    return (this.tables.get(table)?.get(group) ?? EMPTY) as ReadonlyMap<string, Rows[T]>;
  }

  /** A stamp above all that were given or stored. */
  nextOrder(): number {
    return ++this.lastOrder;
  }

  server(serverId: string): Rows["servers"] | undefined {
    const gameId = this.games.get(serverId);
    return gameId === undefined ? undefined : this.group("servers", gameId).get(serverId);
  }

  presentMembers(serverId: string): ServerMemberRecord[] {
    return [...this.present.get(serverId).values()];
  }

  /** The groups of a world's feeds. */
  feedsOf(serverId: string): Iterable<string> {
    return this.feeds.get(serverId).keys();
  }

  profileTotals(gameId: string, userId: string): [stat: string, value: number][] {
    return [...this.totals.get(JSON.stringify([gameId, userId]))];
  }

  top(board: string): readonly Score[] {
    const scores = this.group("scores", board);
    const leaders = this.leaders.get(board) ?? [...scores.values()].sort(byRank).slice(0, LEADERBOARD_TOP_LIMIT);
    if (scores.size > 0) this.leaders.set(board, leaders);
    return leaders;
  }

  apply([table, group, key, value]: RowChange): void {
    const groups = this.tables.get(table) ?? new Groups();
    this.tables.set(table, groups);
    groups.set(group, key, value);
    if (table === "members") this.present.set(group, key, value?.isPresent ? value : undefined);
    if (table === "servers" || table === "feeds" || table === "scores") {
      this.lastOrder = Math.max(this.lastOrder, value?.order ?? 0);
    }
    if (table === "feeds") this.feeds.set(JSON.parse(group)[0], group, groups.get(group).size > 0 || undefined);
    if (table === "servers" && value) this.games.set(key, group);
    if (table === "servers" && !value) this.games.delete(key);
    if (table === "scores" && value) this.indexScore(group, value);
  }

  private indexScore(board: string, score: Score): void {
    const [gameId, scope, , stat]: Board = JSON.parse(board);
    if (scope === "profile") this.totals.set(JSON.stringify([gameId, score.userId]), stat, score.value);

    const leaders = this.leaders.get(board);
    if (!leaders) return;
    const before = leaders.find(({ userId }) => userId === score.userId);
    if (before && byRank(before, score) < 0) this.leaders.delete(board);
    else {
      const others = leaders.filter((leader) => leader !== before);
      this.leaders.set(board, [...others, score].sort(byRank).slice(0, LEADERBOARD_TOP_LIMIT));
    }
  }
}

/** A change as a journal keeps it. */
export function storedRowOf([table, group, key, value]: RowChange): StoredRow {
  return { table, key: JSON.stringify([group, key]), chunk: "", value };
}

class Groups<Row> {
  private readonly groups = new Map<string, Map<string, Row>>();

  get(group: string): ReadonlyMap<string, Row> {
    return this.groups.get(group) ?? EMPTY;
  }

  set(group: string, key: string, row: Row | undefined): void {
    const rows = this.groups.get(group) ?? new Map<string, Row>();
    if (row === undefined) rows.delete(key);
    else rows.set(key, row);
    if (rows.size === 0) this.groups.delete(group);
    else this.groups.set(group, rows);
  }
}
