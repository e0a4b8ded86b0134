import type { ErrorReporter } from "../../base/errors.js";
import { getOwn, valuesEqual } from "../../codec/plainValue.js";
import { PROFILE_MOVED_CODE } from "../../persist/records/hostPersistence.js";
import type {
  GameServerRecord,
  LeaderboardIncrement,
  PlayerProfileRecord,
  ServerMemberRecord,
  ServerPersistPlan,
} from "../../persist/records/hostRecords.js";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "../../persist/records/runtimeRows.js";
import { saves } from "../../persist/saveConfig.js";
import { StaleWorldError } from "../hostRefusal.js";
import { PAST_MEMBERS_KEPT } from "../operationLedger.js";
import { drainPendingLeaderboardIncrements, LEADERBOARD_PENDING_KEY } from "./leaderboardQueue.js";
import { buildHydratePlayers, planServerPersist } from "./planServerPersist.js";
import { RowCache } from "./rowCache.js";
import type { RowRecords } from "./rowMigrations.js";
import { seal } from "./runScoped.js";
import { createRuntimeSnapshot, type GameRuntimeSnapshot } from "./snapshot.js";

/** How many chunks a world keeps in memory beyond those in use. */
const IDLE_CHUNKS = 4096;
/** Past members are counted at the first leave after a load, and again after so many more. */
const LEAVES_PER_COUNT = 256;

/** What a world's rows take from its host. */
export interface WorldRowsOptions {
  readonly records: RowRecords;
  readonly report: ErrorReporter;
  wallClock(): number;
  randomId(): string;
}

/** The rows of a command world that are in memory, and the way that they reach its store. */
export class WorldRows {
  readonly players: RowCache<RuntimePlayerRow>;
  readonly chunks: RowCache<RuntimeChunkRow>;
  readonly members: RowCache<ServerMemberRecord>;
  server: RuntimeServerRow;
  revision: number;
  /** Whether the store is known to have the world. */
  isStored: boolean;
  private isRecordDirty: boolean;
  private isReleased = false;
  private writing: Promise<void> | undefined;
  private leaves = 0;
  private forgetting: Promise<void> | undefined;
  private increments: LeaderboardIncrement[] = [];
  /** A plan whose write has not been seen to succeed. It is sent again as it is, before any other. */
  private unconfirmed: { readonly plan: ServerPersistPlan; saved(): void } | undefined;

  /** The record's `serverState` and `sessionPlayers` stay as they were last planned. */
  constructor(
    private current: GameServerRecord,
    isNew: boolean,
    private readonly options: WorldRowsOptions,
  ) {
    const { records } = options;
    const { serverId, save } = current;
    this.server = seal(current.serverState, "server");
    this.revision = current.revision;
    this.isStored = !isNew;
    this.isRecordDirty = isNew;
    // Others may change a profile once its player has gone, so none is kept that nobody holds.
    this.players = new RowCache((userIds = []) => this.loadPlayers(userIds), 0);
    this.members = new RowCache(async (userIds = []) => {
      const found = await Promise.all(userIds.map((userId) => records.loadMember({ serverId, userId })));
      return found.flatMap((member) => (member ? [[member.userId, member] as const] : []));
    }, 0);
    const loadChunks = async (keys?: readonly string[]): Promise<[string, RuntimeChunkRow][]> =>
      (await records.loadChunks(serverId, keys)).map(({ chunkKey, snapshot }) => [chunkKey, seal(snapshot, chunkKey)]);
    this.chunks = new RowCache(loadChunks, IDLE_CHUNKS, isNew || !saves(save, "chunks"));
  }

  get record(): GameServerRecord {
    return this.current;
  }

  get hasProfiles(): boolean {
    return saves(this.current.save, "player");
  }

  /** Changes the host's own fields of the world's record, with the next save. */
  describe(fields: Partial<GameServerRecord>): void {
    this.current = { ...this.current, ...fields, updatedAt: this.options.wallClock() };
    this.isRecordDirty = true;
  }

  /** The rows must be held. Without `chunkKeys`, it has every chunk. */
  snapshot(players: Iterable<string>, chunkKeys: Iterable<string> | undefined): GameRuntimeSnapshot {
    const { gameId, serverId } = this.current;
    const rows = { server: this.server, players: this.players.pick(players), chunks: this.chunks.pick(chunkKeys) };
    return createRuntimeSnapshot({ gameId, serverId, revision: this.revision, ...rows });
  }

  /** Takes the dirty rows of a snapshot that the runtime made from one of ours. */
  commit({ server, players, chunks, dirty, revision }: GameRuntimeSnapshot): void {
    this.revision = revision;
    for (const userId of dirty.players) this.players.write(userId, seal(players[userId], `players.${userId}`));
    for (const chunkKey of dirty.chunks) this.chunks.write(chunkKey, getOwn(chunks, chunkKey));
    if (!dirty.server) return;
    const { increments, session } = drainPendingLeaderboardIncrements(server.session);
    for (const increment of increments) this.increments.push(increment);
    const drained = { ...server, session };
    if (!valuesEqual(drained, this.server)) this.server = seal(increments.length > 0 ? drained : server, "server");
  }

  /** Whether another world of the game has a profile that this one may not write. */
  isHeldElsewhere(profile: { heldBy?: string } | null): boolean {
    return profile?.heldBy !== undefined && profile.heldBy !== this.current.serverId;
  }

  /** A player's row, from their profile if the game keeps one. */
  rowOf(userId: string, profile: PlayerProfileRecord | null): RuntimePlayerRow {
    return seal(buildHydratePlayers(this.current, { [userId]: profile }, [userId])[userId], `players.${userId}`);
  }

  /** Notes that a member leaves, and gives the time. Now and then the store forgets those who left long ago. */
  noteLeave(): number {
    const { records, report, wallClock } = this.options;
    if (this.leaves++ % LEAVES_PER_COUNT === 0) {
      this.forgetting ??= records
        .forgetMembers?.({ serverId: this.current.serverId, keep: PAST_MEMBERS_KEPT })
        .catch((error) => report(error, "forgetting past members"))
        .finally(() => {
          this.forgetting = undefined;
        });
    }
    return wallClock();
  }

  /** Stores all that has been committed. Calls must not overlap. */
  async save(): Promise<void> {
    if (this.unconfirmed) await this.write(this.unconfirmed);
    if (this.isReleased) throw new Error("The world was unloaded before it was saved.");
    this.unconfirmed = this.plan();
    if (this.unconfirmed) await this.write(this.unconfirmed);
  }

  /** Resolves once no write is on its way, so that none lands after the world's next load. */
  async settled(): Promise<void> {
    this.isReleased = true;
    await this.writing?.catch(() => {});
    await this.forgetting;
  }

  private async write({ plan, saved }: NonNullable<WorldRows["unconfirmed"]>): Promise<void> {
    try {
      this.writing = this.options.records.savePlan(plan);
      await this.writing;
    } catch (cause) {
      if ((cause as { code?: unknown } | null)?.code !== PROFILE_MOVED_CODE) throw cause;
      throw new StaleWorldError("A player has joined another world, so this one goes back to its last save.", {
        cause,
      });
    }
    this.unconfirmed = undefined;
    this.isStored = true;
    saved();
  }

  private plan(): WorldRows["unconfirmed"] {
    const { save } = this.current;
    const players = this.players.takeDirty();
    const members = this.members.takeDirty();
    // Chunks that are never stored stay dirty, which keeps them in memory.
    const chunks = saves(save, "chunks") ? this.chunks.takeDirty() : undefined;
    const { server, increments } = this;
    const snapshot = {
      ...this.snapshot(players.keys, chunks?.keys ?? []),
      server:
        increments.length > 0
          ? { ...server, session: { ...server.session, [LEADERBOARD_PENDING_KEY]: increments } }
          : server,
      dirty: { server: true, players: players.keys, chunks: chunks?.keys ?? [] },
    };
    const planned = planServerPersist(this.current, snapshot, save, this.options.wallClock());
    const changed = { ...planned.changed, any: planned.changed.any || this.isRecordDirty };
    this.current = planned.server;
    this.isRecordDirty = false;
    this.increments = [];
    const taken = [players, members, chunks];
    if (!changed.any && increments.length === 0 && !taken.some((rows) => rows?.keys.length)) return undefined;
    return {
      plan: {
        ...planned,
        id: this.options.randomId(),
        changed,
        members: Object.values(this.members.pick(members.keys)),
      },
      saved() {
        for (const rows of taken) rows?.saved();
      },
    };
  }

  /** Those who have no row, or whose profile another world holds, are left out. */
  private async loadPlayers(userIds: readonly string[]): Promise<(readonly [string, RuntimePlayerRow])[]> {
    const { gameId, sessionPlayers } = this.current;
    const found = await Promise.all(
      userIds.map(async (userId) => {
        const profile = this.hasProfiles ? await this.options.records.loadProfile({ gameId, userId }) : null;
        const exists = this.hasProfiles ? profile && !this.isHeldElsewhere(profile) : getOwn(sessionPlayers, userId);
        return exists ? [[userId, this.rowOf(userId, profile)] as const] : [];
      }),
    );
    return found.flat();
  }
}
