import { finishAll } from "../../base/finishAll.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type {
  GameServerRecord,
  LeaderboardEntry,
  LeaderboardIncrement,
  PlayerProfileRecord,
  ServerMemberRecord,
  ServerPersistPlan,
  WorldChunkRecord,
} from "../../persist/records/hostRecords.js";
import { compareKeys } from "../../sim/snapshotParts.js";
import { expectSame } from "../expectations.js";
import { Skip } from "../runChecks.js";

/** Makes a persistence over the storage that has this name. */
export type PersistenceFactory = (name: string) => HostPersistence | Promise<HostPersistence>;

/** Cuts a persistence off from its backend, and gives the function that connects it again. */
export type PausePersistence = (persistence: HostPersistence) => () => void;

/** One check of a persistence, which is given one that is open. It throws if the persistence fails it. */
export type RecordsCheck = (records: HostPersistence, trial: RecordsTrial) => Promise<void>;

/** Gives one check persistences and sample records with ids of its own, and closes the persistences afterwards. */
export class RecordsTrial {
  readonly gameId: string;
  readonly serverId: string;
  /** A second world of the game. */
  readonly otherId: string;
  private readonly made: HostPersistence[] = [];

  constructor(
    private readonly factory: PersistenceFactory,
    private readonly name: string,
    readonly pause: PausePersistence | undefined,
  ) {
    this.gameId = `${name}-game`;
    this.serverId = `${name}-world`;
    this.otherId = `${name}-other`;
  }

  async create(): Promise<HostPersistence> {
    if (this.made.length > 0 && this.factory.length === 0) {
      throw new Skip("The function takes no name, so it cannot open one storage twice.");
    }
    const records = await this.factory(this.name);
    if (typeof records?.savePlan !== "function") {
      throw new TypeError("The function must give a HostPersistence, with savePlan(plan) and the rest.");
    }
    this.made.push(records);
    return records;
  }

  /** Runs `verify` on `records`, closes them, and runs it again: on a new persistence, if there can be one. */
  async expectLasting(records: HostPersistence, verify: (records: HostPersistence) => Promise<void>): Promise<void> {
    await verify(records);
    await records.close?.();
    await verify(this.factory.length === 0 ? records : await this.create());
  }

  closeAll(): Promise<void> {
    return finishAll(this.made.map(async (records) => records.close?.()));
  }

  server(fields: Partial<GameServerRecord> = {}): GameServerRecord {
    return {
      serverId: this.serverId,
      gameId: this.gameId,
      status: "running",
      memberUserIds: [],
      slotsPerServer: 16,
      save: "none",
      serverState: { entities: [], objects: [], session: {} },
      sessionPlayers: {},
      revision: 1,
      createdAt: 1000,
      updatedAt: 1000,
      ...fields,
    };
  }

  member(userId: string, isPresent = true, serverId: string = this.serverId): ServerMemberRecord {
    return { serverId, userId, isPresent, rows: { ticket: userId } };
  }

  profile(userId: string, gold: number): PlayerProfileRecord {
    const playerState = { userId, inventories: {}, economy: { gold }, unlocks: ["hat"] };
    return { userId, gameId: this.gameId, playerState, revision: 1, updatedAt: 1000 };
  }

  chunk(chunkKey: string, value: unknown, serverId: string = this.serverId): WorldChunkRecord {
    return { serverId, chunkKey, snapshot: { chunkKey, objects: [], entities: [], flags: { value } }, updatedAt: 1000 };
  }

  /** A plan that writes the world's record, and whatever `fields` add. */
  plan(fields: Partial<ServerPersistPlan> = {}): ServerPersistPlan {
    const changed = { serverState: true, sessionPlayers: true, revision: true, any: true };
    return { server: this.server(), profiles: [], chunks: [], deletedChunks: [], leaderboard: [], changed, ...fields };
  }

  /** A plan in which every kind of row holds `n`, and that adds `n` to Ann's score. */
  fullPlan(n: number, fields: Partial<ServerPersistPlan> = {}): ServerPersistPlan {
    return this.plan({
      server: this.server({ revision: n }),
      members: [{ ...this.member("ann"), rows: { n } }],
      profiles: [this.profile("ann", n)],
      chunks: [this.chunk(`${n},0`, n)],
      deletedChunks: [`${n - 1},0`],
      leaderboard: [points("ann", n)],
      ...fields,
    });
  }

  /** Throws unless the full plans from 1 to `n` are stored once each, and no later one. */
  async expectFullPlans(records: HostPersistence, n: number): Promise<void> {
    const { gameId, serverId } = this;
    const { server, members, profiles, chunks } = this.fullPlan(n);
    expectSame("loadServer()", await records.loadServer(serverId), server);
    expectSame("loadMembers()", await records.loadMembers(serverId), members);
    const profile = await records.loadProfile({ gameId, userId: "ann" });
    expectSame("loadProfile()", profile, { ...profiles[0], heldBy: serverId });
    expectSame("loadChunks()", await records.loadChunks(serverId), chunks);
    expectSame("getLeaderboardTop()", await this.top(records), [{ userId: "ann", value: (n * (n + 1)) / 2 }]);
  }

  /** The leaders of the board that `points` adds to. */
  top(records: HostPersistence, limit?: number): Promise<LeaderboardEntry[]> {
    return records.getLeaderboardTop({ gameId: this.gameId, stat: "points", scope: "global", limit });
  }
}

/** An increment of the stat `points`, by default in the scope `global`. */
export function points(userId: string, by: number, fields: Partial<LeaderboardIncrement> = {}): LeaderboardIncrement {
  return { userId, stat: "points", scope: "global", by, ...fields };
}

/** Like `expectSame`, for rows that may come in any order. */
export function expectRows<Key extends string, Row extends Record<Key, string>>(
  path: string,
  key: Key,
  found: readonly Row[],
  expected: readonly Row[],
): void {
  const sorted = (rows: readonly Row[]): Row[] => [...rows].sort((a, b) => compareKeys(a[key], b[key]));
  expectSame(path, sorted(found), sorted(expected));
}
