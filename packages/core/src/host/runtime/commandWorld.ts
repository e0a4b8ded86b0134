import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import { getOwn } from "../../codec/plainValue.js";
import { JG_MAX_MEMBERS_PER_SERVER } from "../../game/roomCapacity.js";
import { parseSaveAutoMs } from "../../persist/saveConfig.js";
import type { Errand, HostedWorld, HostRows, PagedParts, WorldPace, WorldView } from "../hostedWorld.js";
import { STORE_UNAVAILABLE } from "../hostRefusal.js";
import type { GameRuntimePlayerView } from "../protocol/protocol.js";
import type { Topic } from "../protocol/topic.js";
import type { RoomShelf } from "../rooms/roomEntry.js";
import { type GameRooms, roomsOf } from "../rooms/roomRules.js";
import { type Subscription, whenChanged } from "../subscription.js";
import { withDeadline } from "../withDeadline.js";
import { CommandRoster } from "./commandRoster.js";
import { type PlannedCommand, planCommand } from "./commandRunner.js";
import type { CommandScope } from "./commandScope.js";
import { ErrandQueue, type Preparation } from "./errandQueue.js";
import { followChunk } from "./followChunk.js";
import type { GameRuntime } from "./gameRuntime.js";
import { recordShelf } from "./recordShelf.js";
import { type Hold, holdTogether } from "./rowCache.js";
import type { GameRuntimeSnapshot } from "./snapshot.js";
import type { WorldRows, WorldRowsOptions } from "./worldRows.js";

/** What has changed in a command world. It may not be stored yet. */
export type HostChangeEvent =
  | { type: "server"; serverId: string }
  | { type: "player"; serverId: string; userId: string }
  | { type: "feed"; serverId: string; action: string };

/** What a command world takes from its host. */
export interface CommandWorldOptions extends WorldRowsOptions {
  readonly runtime: GameRuntime;
  readonly scheduler: Scheduler;
  readonly tickMs: number;
  readonly storeTimeoutMs: number;
  onChange(event: HostChangeEvent): void;
  /** The world has let go of its store. */
  onRelease(): void;
}

const NO_ROWS: CommandScope = { players: [], chunkKeys: [] };
const FRAME_HZ = 30;
const UNSAVED_GAME_INTERVAL_MS = 1000;

/** A `GameRuntime` behind the host's interface. Each errand loads the rows of its scope, and then runs on them at once. */
export class CommandWorld implements HostedWorld, PagedParts {
  readonly pace: WorldPace;
  readonly version: number;
  readonly rooms: GameRooms;
  readonly shelf: RoomShelf;
  readonly paged = this;
  readonly holdsProfiles: boolean;
  readonly tick: HostedWorld["tick"];
  private readonly roster: CommandRoster;
  private readonly errands = new ErrandQueue((waiting) => this.guard(waiting));
  /** Those whose fresh join is being decided at this instant. */
  private arriving: string | undefined;
  private steps = 0;
  /** In a shared world, most commands change nothing that everyone is sent. */
  private shownRevision: number;

  constructor(
    readonly stored: WorldRows,
    readonly isNew: boolean,
    readonly leaseMs: number | undefined,
    private readonly options: CommandWorldOptions,
  ) {
    const { runtime, tickMs } = options;
    const saveIntervalMs = runtime.save === "none" ? UNSAVED_GAME_INTERVAL_MS : parseSaveAutoMs(runtime.save.auto);
    this.pace = { hz: 1000 / tickMs, maxCatchUpSteps: undefined, frameHz: FRAME_HZ, saveIntervalMs };
    this.version = runtime.version ?? 1;
    this.rooms = roomsOf(runtime);
    this.shelf = recordShelf(stored, isNew);
    this.holdsProfiles = stored.hasProfiles;
    this.roster = new CommandRoster(stored, options.records);
    this.tick = runtime.hasTick ? (seconds) => this.step(seconds) : undefined;
    this.shownRevision = stored.revision;
  }

  /** Runs `onInit` in a new world, or loads the members of an old one, and then the rows of `onTick`. */
  async boot(): Promise<void> {
    const { runtime, wallClock } = this.options;
    const { gameId, serverId, serverState: serverRow } = this.stored.record;
    if (this.isNew) {
      const empty = { gameId, serverId, serverRow, playersByUserId: {}, chunksByKey: {} };
      this.commit(runtime.hydrate({ ...empty, nowMs: wallClock() }));
    } else await this.roster.load();
    if (runtime.hasTick) await this.hold(runtime.loop?.tickScope ?? {}).loading;
  }

  isStored(): boolean {
    return this.stored.isStored;
  }

  members(): readonly string[] {
    return this.roster.ids();
  }

  has(userId: string): boolean {
    return this.roster.has(userId);
  }

  whenLoaded<T>(errand: Errand, work: (failure?: Refusal) => Promise<T>): Promise<T> {
    const { userId } = errand;
    return this.errands.run(userId, this.prepare(errand), (failure) => {
      this.arriving = "join" in errand && errand.join === "fresh" ? userId : undefined;
      return work(failure);
    });
  }

  join(userId: string): Outcome<{ isNew: boolean }> {
    if (this.has(userId)) return { ok: true, isNew: false };
    if (this.arriving !== userId) return refuse("displaced", "This user has joined another world.");
    const { runtime, wallClock, report } = this.options;
    const row = this.stored.players.get(userId);
    try {
      const { players = [userId, ...this.members()], chunkKeys } = runtime.joinScope(userId);
      const snapshot = this.stored.snapshot(players, chunkKeys);
      if (row) snapshot.players[userId] = { ...row, session: {} };
      this.commit(runtime.joinPlayer(snapshot, userId, !row, wallClock()));
    } catch (error) {
      report(error, "onNewPlayer");
      return refuse("join-failed");
    }
    this.roster.add(userId);
    this.show();
    return { ok: true, isNew: !row };
  }

  leave(userId: string): void {
    this.roster.remove(userId);
    this.show();
  }

  command(userId: string, name: string, input: unknown): Outcome {
    try {
      const outcome = this.plan(userId, name, input);
      if (!outcome.ok) return outcome;
      const { scope, run } = outcome.planned;
      const result = run(this.snapshot(scope), this.options.wallClock());
      if (!result.ok) return result;
      this.commit(result.snapshot);
      return { ok: true };
    } catch (error) {
      this.options.report(error, `command "${name}"`);
      return refuse("command-failed");
    }
  }

  isDurable(name: string): boolean {
    return getOwn(this.options.runtime.commands, name)?.durable ?? true;
  }

  rows<T>(name: string): HostRows<T> {
    return this.roster.hostRows(name);
  }

  /** Game code has run, and failed if it would, before any row is written. A save is planned only between calls. */
  atomically<T>(work: () => T): T {
    return work();
  }

  ticks(): number {
    return this.steps;
  }

  revision(): number {
    return this.shownRevision;
  }

  view(): WorldView {
    const memberUserIds = this.members().slice(0, JG_MAX_MEMBERS_PER_SERVER);
    return { memberUserIds, memberCount: this.roster.size, serverState: this.stored.server };
  }

  playerView(userId: string): GameRuntimePlayerView | null {
    const playerState = this.has(userId) ? this.stored.players.get(userId) : undefined;
    const { runtime, wallClock } = this.options;
    return playerState ? { userId, gameId: runtime.gameId, playerState, updatedAt: wallClock() } : null;
  }

  follow(topic: Topic, userId: string, onLoad: () => void): Subscription | undefined {
    if (topic.channel === "chunk") return followChunk(this.stored.chunks, topic.chunkKey, { ...this.options, onLoad });
    if (topic.channel !== "player") return undefined;
    return whenChanged(
      () => (this.has(userId) && this.stored.players.get(userId)) ?? false,
      () => this.playerView(userId),
    );
  }

  save(): Promise<void> {
    return this.stored.save();
  }

  readonly delete = async (): Promise<void> => this.options.records.deleteServer?.(this.stored.record.serverId);

  async release(): Promise<void> {
    try {
      await this.stored.settled();
      await this.options.records.release?.(this.stored.record.serverId);
    } finally {
      this.options.onRelease();
    }
  }

  private step(seconds: number): void {
    const { runtime, wallClock, report } = this.options;
    this.steps++;
    try {
      this.commit(runtime.tick(this.snapshot(runtime.loop?.tickScope ?? {}), seconds, wallClock()));
    } catch (error) {
      report(error, "onTick");
    }
  }

  private plan(userId: string, name: string, input: unknown): Outcome<{ planned: PlannedCommand }> {
    const command = getOwn(this.options.runtime.commands, name);
    return planCommand(command?.serverOnly ? undefined : command, input, userId);
  }

  private prepare(errand: Errand): Preparation {
    const { userId } = errand;
    const hold = holdTogether(this.roster.hold(userId), this.hold(this.scopeOf(errand)));
    const takesProfile = "join" in errand && errand.join === "fresh" && this.holdsProfiles;
    return { hold, finish: takesProfile ? () => this.roster.takeProfile(userId) : undefined };
  }

  private scopeOf(errand: Errand): CommandScope {
    try {
      if ("join" in errand) return errand.join === "fresh" ? this.options.runtime.joinScope(errand.userId) : NO_ROWS;
      const outcome = this.plan(errand.userId, errand.command, errand.input);
      return outcome.ok ? outcome.planned.scope : NO_ROWS;
    } catch {
      // It throws again on its turn, and is reported then.
      return NO_ROWS;
    }
  }

  private hold({ players = [], chunkKeys }: CommandScope): Hold {
    return holdTogether(this.stored.players.hold(players), this.stored.chunks.hold(chunkKeys));
  }

  private snapshot({ players = this.members(), chunkKeys }: CommandScope): GameRuntimeSnapshot {
    return this.stored.snapshot(players, chunkKeys);
  }

  private commit(snapshot: GameRuntimeSnapshot): void {
    const { server, revision, record } = this.stored;
    this.stored.commit(snapshot);
    const isShown = record.topology === "shared" ? this.stored.server !== server : snapshot.revision !== revision;
    if (isShown) this.show();
    for (const userId of snapshot.dirty.players)
      this.options.onChange({ type: "player", serverId: record.serverId, userId });
  }

  private show(): void {
    this.shownRevision = this.stored.revision;
    this.options.onChange({ type: "server", serverId: this.stored.record.serverId });
  }

  private guard(waiting: Promise<Refusal | undefined>): Promise<Refusal | undefined> {
    const { scheduler, storeTimeoutMs, report } = this.options;
    const fail = (error: unknown): Refusal => {
      report(error, "loading rows");
      return STORE_UNAVAILABLE;
    };
    const late = (): Refusal => fail(new Error(`Rows did not load within storeTimeoutMs, ${storeTimeoutMs} ms.`));
    return withDeadline(scheduler, storeTimeoutMs, waiting.catch(fail), late);
  }
}
