import type { ErrorReporter } from "../base/errors.js";
import type { Outcome, Refusal } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { HostPersistence } from "../persist/records/hostPersistence.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { Errand, HostedWorld } from "./hostedWorld.js";
import type { HostObserver, WorldCensus, WorldEvent } from "./hostObserver.js";
import { type HostRefusal, STORE_UNAVAILABLE } from "./hostRefusal.js";
import { liveRecordId } from "./liveRecordId.js";
import { OperationLedger } from "./operationLedger.js";
import { Pacemaker } from "./pacemaker.js";
import type { Topic } from "./protocol/topic.js";
import { RoomAdmission } from "./roomAdmission.js";
import { RoomCommands } from "./roomCommands.js";
import { RoomDoor } from "./rooms/roomDoor.js";
import type { RoomRules } from "./rooms/roomRules.js";
import { SaveKeeper } from "./saveKeeper.js";
import type { CommandRequest, RoomSeat, SeatOwner, SeatRequest } from "./seat.js";
import { Seating } from "./seating.js";
import { RoomSocial, type SocialOptions } from "./social/roomSocial.js";
import type { Subscription } from "./subscription.js";
import { withDeadline } from "./withDeadline.js";
import { followWorld } from "./worldTopics.js";

/** What a room takes from its host. */
export interface RoomOptions extends SocialOptions {
  readonly scheduler: Scheduler;
  readonly graceMs: number;
  readonly storeTimeoutMs: number;
  readonly report: ErrorReporter;
  readonly observer?: HostObserver;
  readonly records: HostPersistence;
  readonly rules: RoomRules;
  randomId(): string;
  wallClock(): number;
  /** Takes a user out of the host's other worlds of a game, and resolves once that is stored. */
  leaveOthers(room: Room, userId: string): Promise<void>;
  /** The room has closed. `released` settles when its store is free to be loaded again. */
  onClose(released: Promise<void>): void;
}

/** What clients are told by a host that finds its world in other hands. */
export const LEASE_LOST: HostRefusal = { reason: "wrong-host", detail: "Another host has taken the world over." };

/** One loaded world, with those who are in it. It closes when the last has left and all is saved. */
export class Room implements SeatOwner {
  readonly door: RoomDoor;
  readonly pacemaker: Pacemaker;
  readonly social: RoomSocial;
  readonly scheduler: Scheduler;
  readonly storeTimeoutMs: number;
  /** The world's id in the host's `records`. */
  readonly recordId: string;
  closed = false;
  /** Whether a failure closed it, with its players still in it. */
  hasFailed = false;
  /** Set once it takes no more work: what its clients are told. */
  farewell: HostRefusal | undefined;
  readonly saves: SaveKeeper;
  readonly seating: Seating;
  private readonly admission: RoomAdmission;
  private readonly commands: RoomCommands;
  private readonly ledger: OperationLedger;

  constructor(
    readonly gameId: string,
    readonly serverId: string,
    readonly world: HostedWorld,
    private readonly options: RoomOptions,
  ) {
    this.scheduler = options.scheduler;
    this.storeTimeoutMs = options.storeTimeoutMs;
    this.recordId = world.paged ? serverId : liveRecordId({ gameId, serverId });
    this.door = new RoomDoor(serverId, world, options.rules, options.wallClock, () => this.requestFrame());
    this.seating = new Seating(world, options.scheduler, (userId) => void this.remove(userId));
    this.ledger = new OperationLedger(world);
    this.admission = new RoomAdmission(this, this.ledger, {
      randomId: () => options.randomId(),
      leaveOthers: (userId) => options.leaveOthers(this, userId),
    });
    this.commands = new RoomCommands(this, this.ledger);
    this.saves = new SaveKeeper(world, options.scheduler, options.storeTimeoutMs, {
      onFailure: (error) => options.report(error, "saving"),
      onStored: () => this.social.onStored(),
      onRecover: () => this.commands.releaseHeld(true),
      onStale: (error) => this.fail({ reason: "world-restarting" }, error, "saving"),
      onTimeout: () => {
        const problem = `Nothing was stored within storeTimeoutMs, ${options.storeTimeoutMs} ms`;
        this.fail(STORE_UNAVAILABLE, new Error(`${problem}, so the world goes back to its last save.`), "saving");
      },
    });
    this.pacemaker = new Pacemaker(world.pace, options.scheduler, {
      step: (seconds) => this.guard("a step", () => this.step(seconds)),
      broadcast: () => this.guard("replication", () => this.broadcast()),
      tick: () => world.ticks(),
      onDrop: (ticks) => this.tell({ event: "ticks-dropped", ticks }),
    });
    this.social = new RoomSocial(this, options, () => this.saves.now());
    for (const userId of world.members()) this.seating.awaitReturn(userId, options.graceMs);
    this.tell({ event: "world-loaded", isNew: world.isNew });
  }

  census(): WorldCensus {
    return {
      gameId: this.gameId,
      serverId: this.serverId,
      tick: this.world.ticks(),
      ...this.seating.census(),
      isSaveFailing: this.saves.isFailing,
    };
  }

  has(userId: string): boolean {
    return this.world.has(userId);
  }

  /** Whether it has been used, and no client is connected to it or on the way in. */
  get isUnattended(): boolean {
    return (
      this.admission.count > 0 &&
      this.admission.arriving === 0 &&
      ![...this.seating.seats].some((seat) => seat.hasConnection)
    );
  }

  /** Steps the world in real time from now on, if time does anything to it. */
  start(defaultHz: number): void {
    if (this.world.tick) this.pacemaker.start(defaultHz);
  }

  wallClock(): number {
    return this.options.wallClock();
  }

  follow(topic: Topic, viewer: SnapshotViewer): Outcome<{ subscription: Subscription }> {
    const subscription = topic.channel === "room" ? this.door.follow() : this.social.follow(topic, viewer);
    return subscription ? { ok: true, subscription } : followWorld(this, topic, viewer);
  }

  /** Has it stay loaded while it has members, and be saved, though it has let nobody in. */
  keep(): void {
    this.admission.count++;
  }

  /** Follows a visit that seated nobody. It closes unless something else holds it. */
  turnAway(): Promise<void> {
    return this.admission.count === 0 ? this.closeIfUnused() : this.closeIfEmpty();
  }

  /** Seats a client that the lobby has let in, and resolves once its membership and ticket are stored. */
  admit(request: SeatRequest): Promise<Outcome<{ seat: RoomSeat }>> {
    return this.admission.admit(request);
  }

  /** Runs a member's command, and resolves once it is stored. Null means that nobody can say whether it was. */
  run(userId: string, request: CommandRequest, onTurn?: () => boolean): Promise<Outcome | null> {
    return this.commands.run(userId, request, onTurn);
  }

  hasAnswered(userId: string, opId: string): boolean {
    return this.commands.hasAnswered(userId, opId);
  }

  requestFrame(): void {
    this.pacemaker.requestFrame();
  }

  async vacate(seat: RoomSeat, graceMs: number | null | undefined): Promise<void> {
    this.seating.remove(seat);
    if (this.farewell) return;
    if (seat.isSpectator) return this.closeIfEmpty();
    const { userId } = seat.viewer;
    if (graceMs === null) return this.remove(userId);
    this.tell({ event: "disconnected", userId });
    this.seating.awaitReturn(userId, graceMs ?? this.options.graceMs);
  }

  /** Takes a player out of the world, and resolves once that is stored. */
  async remove(userId: string, refusal: HostRefusal = { reason: "removed" }): Promise<void> {
    if (this.farewell) return;
    this.seating.unseat(userId, refusal);
    this.world.atomically(() => {
      this.world.leave(userId);
      this.admission.revokeTicket(userId);
      // A command world has its store forget them.
      if (!this.world.paged) this.ledger.noteLeave(userId, (other) => this.has(other));
    });
    this.social.onLeave(userId);
    this.door.noteRoster();
    this.tell({ event: "left", userId });
    this.requestFrame();
    await this.saves.now();
    await this.closeIfEmpty();
  }

  /** Resolves with whether all that is committed was stored. */
  flush(): Promise<boolean> {
    const saved = this.saves.now();
    return this.social.owesScores ? this.social.publishScores().then(() => this.saves.now()) : saved;
  }

  /** Saves and closes. Players stay in the saved world, so that they can resume wherever it is loaded next. */
  async shutDown(refusal: HostRefusal): Promise<boolean> {
    this.farewell = refusal;
    this.pacemaker.stop();
    const saved = await this.flush();
    if (this.closed) return saved;
    // Clients go last, so that the host which they try next finds the lease free.
    await withDeadline(this.options.scheduler, this.storeTimeoutMs, this.close(refusal), () => {});
    this.seating.evictAll(refusal);
    return saved;
  }

  /** Closes at once: another host has the world, and the store takes no more from this one. */
  loseLease(): void {
    this.fail(LEASE_LOST, new Error("This host's lease ran out, and another host has taken the world."), "the lease");
  }

  /** Does some work once the rows that it needs are loaded, or could not be. */
  whenLoaded<T>(errand: Errand, work: (failure?: Refusal) => Promise<T>): Promise<T> {
    return this.world.paged ? this.world.paged.whenLoaded(errand, work) : work();
  }

  private step(seconds: number): void {
    if (this.farewell || this.door.isWaiting) return;
    const startMs = this.scheduler.now();
    this.seating.beforeStep(seconds);
    this.world.tick?.(seconds);
    this.options.observer?.onStep(this.scheduler.now() - startMs);
    this.saves.soon();
  }

  private broadcast(): void {
    const startMs = this.scheduler.now();
    const anyBehind = this.world.live?.broadcast();
    if (this.seating.afterFrame() || anyBehind) this.pacemaker.frameLater();
    this.options.observer?.onFrame(this.scheduler.now() - startMs);
  }

  /** Tells the host's observer. */
  tell(event: WorldEvent): void {
    this.options.observer?.onEvent({ ...event, gameId: this.gameId, serverId: this.serverId });
  }

  /** A world that has let nobody in is not saved, so a refused join stores no migration and makes no world. */
  async closeIfUnused(): Promise<void> {
    // The others who waited for the same load have their turns first.
    await Promise.resolve();
    if (this.admission.count + this.admission.arriving === 0 && !this.farewell) void this.close({ reason: "unloaded" });
  }

  /** Closes and removes all that is stored of it, unless it has members or has let anyone in since it loaded. */
  async deleteIfUnused(): Promise<void> {
    const isUsed = this.admission.count + this.admission.arriving + this.door.occupants().length > 0;
    if (!isUsed && !this.farewell) await this.close({ reason: "deleted" }, this.world.delete);
  }

  private async closeIfEmpty(): Promise<void> {
    if (this.seating.seats.size + this.admission.arriving > 0 || this.world.members().length > 0) return;
    // With the world at rest, this save is its last. Someone who joins meanwhile keeps the room, and starts it again.
    this.pacemaker.stop();
    const { count } = this.admission;
    if (this.social.owesScores) await this.social.publishScores();
    if ((await this.saves.last()) && this.admission.count === count && this.admission.arriving === 0 && !this.farewell)
      void this.close({ reason: "unloaded" });
  }

  private guard(source: string, work: () => void): void {
    try {
      if (!this.closed) work();
    } catch (error) {
      this.fail({ reason: "world-restarting" }, error, source);
    }
  }

  /** Drops what is not stored. Clients come back, which loads the world again, and retry what they have no answer to. */
  private fail(refusal: HostRefusal, error: unknown, source: string): void {
    if (this.closed) return;
    this.hasFailed = true;
    void this.close(refusal);
    this.seating.evictAll(refusal);
    this.options.report(error, source);
  }

  /** Resolves once the store is let go of. Seats are the caller's to end. */
  private async close(refusal: HostRefusal, lastWrite?: () => Promise<void>): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.farewell = refusal;
    this.pacemaker.stop();
    this.saves.stop();
    this.commands.releaseHeld(false);
    this.seating.stopWaiting();
    const release = (): Promise<void> =>
      lastWrite ? lastWrite().finally(() => this.world.release()) : this.world.release();
    const releasing = this.social.close()?.then(release) ?? release();
    const released = releasing.catch((error) => this.options.report(error, "closing the store"));
    this.options.onClose(released);
    this.tell({ event: "world-unloaded", reason: refusal.reason });
    await released;
  }
}
