import type { ErrorReporter } from "../base/errors.js";
import { type Outcome, type Refusal, refuse } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { HostPersistence } from "../persist/records/hostPersistence.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { Errand, HostedWorld, HostRows } from "./hostedWorld.js";
import type { HostObserver, WorldCensus, WorldEvent } from "./hostObserver.js";
import { type HostRefusal, STORE_UNAVAILABLE } from "./hostRefusal.js";
import { OperationLedger, parseOperationId } from "./operationLedger.js";
import { Pacemaker } from "./pacemaker.js";
import type { Topic } from "./protocol/topic.js";
import { RoomDoor } from "./rooms/roomDoor.js";
import type { RoomRules } from "./rooms/roomRules.js";
import { SaveKeeper } from "./saveKeeper.js";
import { type CommandRequest, RoomSeat, type SeatOwner, type SeatRequest } from "./seat.js";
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

/** Starts the ids under which records know live worlds. No command world's `serverId` may start so. */
export const LIVE_RECORD_PREFIX = "live:";

/** The id under which records know a live world. */
export function liveRecordId({ gameId, serverId }: { gameId: string; serverId: string }): string {
  return LIVE_RECORD_PREFIX + JSON.stringify([gameId, serverId]);
}

const WATCHING = { ok: true, isNew: false, ticket: undefined } as const;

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
  private farewell: HostRefusal | undefined;
  /** Commands that came while writes were failing. They run if the store recovers, and are refused if not. */
  private readonly held: ((hasRecovered: boolean) => void)[] = [];
  /** Counts the seats that were ever given, and the calls of `keep`. */
  private admissions = 0;
  /** The joins that are waiting for their rows. */
  private arriving = 0;
  private readonly seats = new Set<RoomSeat>();
  private readonly seatOfPlayer = new Map<string, RoomSeat>();
  /** By user id: cancels the leave of a player whose connection is gone. */
  private readonly absences = new Map<string, () => void>();
  private readonly tickets: HostRows<string>;
  private readonly ledger: OperationLedger;
  private readonly saves: SaveKeeper;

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
    this.tickets = world.rows("tickets");
    this.ledger = new OperationLedger(world);
    this.saves = new SaveKeeper(world, options.scheduler, options.storeTimeoutMs, {
      onFailure: (error) => options.report(error, "saving"),
      onStored: () => this.social.onStored(),
      onRecover: () => this.releaseHeld(true),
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
    for (const userId of world.members()) this.awaitReturn(userId, options.graceMs);
    this.tell({ event: "world-loaded", isNew: world.isNew });
  }

  census(): WorldCensus {
    const players = this.seatOfPlayer.size;
    return {
      gameId: this.gameId,
      serverId: this.serverId,
      tick: this.world.ticks(),
      players,
      away: this.absences.size,
      spectators: this.seats.size - players,
      isSaveFailing: this.saves.isFailing,
    };
  }

  has(userId: string): boolean {
    return this.world.has(userId);
  }

  /** Whether it has been used, and no client is connected to it or on the way in. */
  get isUnattended(): boolean {
    return this.admissions > 0 && this.arriving === 0 && ![...this.seats].some((seat) => seat.hasConnection);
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

  /** Why this client cannot use this world at all, if there is a reason. */
  objectionToClient(request: SeatRequest): Refusal | undefined {
    return checkClient(request, this.world);
  }

  /** Has it stay loaded while it has members, and be saved, though it has let nobody in. */
  keep(): void {
    this.admissions++;
  }

  /** Follows a visit that seated nobody. It closes unless something else holds it. */
  turnAway(): Promise<void> {
    return this.admissions === 0 ? this.closeIfUnused() : this.closeIfEmpty();
  }

  /** Seats a client that the lobby has let in, and resolves once its membership and ticket are stored. */
  async admit(request: SeatRequest): Promise<Outcome<{ seat: RoomSeat }>> {
    const { userId, ticket, role } = request;
    if (role === "spectator") return this.seat(request, undefined);
    this.arriving++;
    if (ticket === undefined && this.world.paged?.holdsProfiles) await this.options.leaveOthers(this, userId);
    return this.whenLoaded({ userId, join: ticket === undefined ? "fresh" : "resume" }, (failure) => {
      this.arriving--;
      return this.seat(request, failure);
    });
  }

  private async seat(request: SeatRequest, objection: Refusal | undefined): Promise<Outcome<{ seat: RoomSeat }>> {
    if (this.farewell) return { ok: false, ...this.farewell };
    const admit = (): ReturnType<Room["enrol"]> | typeof WATCHING =>
      request.role === "spectator" ? WATCHING : this.world.atomically(() => this.enrol(request));
    const admitted = objection ? { ok: false as const, ...objection } : admit();
    if (!admitted.ok) {
      void this.turnAway();
      return admitted;
    }
    if (request.role !== "spectator") this.door.noteRoster();
    const seat = new RoomSeat(this, request, admitted.isNew, admitted.ticket);
    const { userId, role = "player" } = request;
    const resumed = !seat.isSpectator && (this.absences.has(userId) || this.seatOfPlayer.has(userId));
    this.tell({ event: "joined", userId, role, resumed });
    if (!seat.isSpectator) {
      this.unseat(userId, { reason: "displaced", detail: "This user has joined from somewhere else." });
      this.seatOfPlayer.set(userId, seat);
    }
    this.seats.add(seat);
    this.admissions++;
    this.requestFrame();
    await this.saves.now();
    const refusal = seat.evictedFor ?? this.farewell;
    return refusal ? { ok: false, ...refusal } : { ok: true, seat };
  }

  /** Runs a member's command, and resolves once it is stored. Null means that nobody can say whether it was. */
  run(userId: string, request: CommandRequest, onTurn?: () => boolean): Promise<Outcome | null> {
    const { command, input, opId } = request;
    const apply = (): Promise<Outcome | null> =>
      this.whenLoaded({ userId, command, input }, async (failure) =>
        onTurn?.() === false ? null : this.apply(userId, request, failure),
      );
    // A retry of what has been applied must never be told that it was not.
    if (this.farewell || !this.saves.isFailing || (opId !== undefined && this.hasAnswered(userId, opId)))
      return apply();
    return new Promise((resolve) => {
      this.held.push((hasRecovered) => resolve(hasRecovered ? apply() : { ok: false, ...STORE_UNAVAILABLE }));
    });
  }

  hasAnswered(userId: string, opId: string): boolean {
    return this.ledger.knows(userId, parseOperationId(opId));
  }

  requestFrame(): void {
    this.pacemaker.requestFrame();
  }

  async vacate(seat: RoomSeat, graceMs: number | null | undefined): Promise<void> {
    this.seats.delete(seat);
    if (this.farewell) return;
    if (seat.isSpectator) return this.closeIfEmpty();
    const { userId } = seat.viewer;
    this.seatOfPlayer.delete(userId);
    if (graceMs === null) return this.remove(userId);
    this.tell({ event: "disconnected", userId });
    this.awaitReturn(userId, graceMs ?? this.options.graceMs);
  }

  /** Takes a player out of the world, and resolves once that is stored. */
  async remove(userId: string, refusal: HostRefusal = { reason: "removed" }): Promise<void> {
    if (this.farewell) return;
    this.unseat(userId, refusal);
    this.world.atomically(() => {
      this.world.leave(userId);
      this.tickets.put(userId, undefined);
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
    this.evictAll(refusal);
    return saved;
  }

  /** Closes at once: another host has the world, and the store takes no more from this one. */
  loseLease(): void {
    this.fail(LEASE_LOST, new Error("This host's lease ran out, and another host has taken the world."), "the lease");
  }

  private whenLoaded<T>(errand: Errand, work: (failure?: Refusal) => Promise<T>): Promise<T> {
    return this.world.paged ? this.world.paged.whenLoaded(errand, work) : work();
  }

  private async apply(userId: string, request: CommandRequest, failure?: Refusal): Promise<Outcome | null> {
    if (this.farewell) return null;
    const { command, input, opId, seen } = request;
    if (this.world.paged && !this.has(userId)) return refuse("not-a-member");
    const work = (): Outcome =>
      failure ? { ok: false, ...failure } : this.world.command(userId, command, input, seen);
    const outcome = opId === undefined ? work() : this.ledger.once(userId, parseOperationId(opId), work);
    if (outcome.ok) this.pacemaker.frameLater();
    if (outcome.ok && this.world.isDurable(command)) return (await this.saves.now()) ? outcome : null;
    this.saves.soon();
    return outcome;
  }

  private releaseHeld(hasRecovered: boolean): void {
    for (const release of this.held.splice(0)) release(hasRecovered);
  }

  private enrol(request: SeatRequest): Outcome<{ isNew: boolean; ticket: string }> {
    const { userId, ticket, operations } = request;
    if (this.seatOfPlayer.get(userId)?.isNewerThan(request)) return refuse("displaced");
    if (ticket !== undefined && ticket !== this.tickets.get(userId)) {
      return refuse(this.tickets.get(userId) === undefined ? "resume-expired" : "displaced");
    }
    const joined = this.world.join(userId);
    if (!joined.ok) return joined;
    // A resume keeps its ticket, so that a client whose answer is lost can use it again.
    const issued = ticket ?? this.options.randomId();
    this.tickets.put(userId, issued);
    if (operations) this.ledger.register(userId, operations.client, operations.sent);
    return { ...joined, ticket: issued };
  }

  /** Ends whatever holds a player's place: their seat, or the wait for their return. */
  private unseat(userId: string, refusal: HostRefusal): void {
    this.absences.get(userId)?.();
    this.absences.delete(userId);
    const seat = this.seatOfPlayer.get(userId);
    if (!seat) return;
    this.seatOfPlayer.delete(userId);
    this.seats.delete(seat);
    this.world.live?.input(userId, null);
    seat.evict(refusal);
  }

  private awaitReturn(userId: string, graceMs: number): void {
    this.world.live?.input(userId, null);
    this.absences.set(
      userId,
      this.options.scheduler.after(graceMs, () => void this.remove(userId)),
    );
  }

  private step(seconds: number): void {
    if (this.farewell || this.door.isWaiting) return;
    const startMs = this.scheduler.now();
    for (const seat of this.seats) seat.beforeStep(seconds);
    this.world.tick?.(seconds);
    this.options.observer?.onStep(this.scheduler.now() - startMs);
    this.saves.soon();
  }

  private broadcast(): void {
    const startMs = this.scheduler.now();
    this.world.live?.broadcast();
    let anyBehind = false;
    for (const seat of this.seats) anyBehind = seat.afterFrame() || anyBehind;
    if (anyBehind) this.pacemaker.frameLater();
    this.options.observer?.onFrame(this.scheduler.now() - startMs);
  }

  private tell(event: WorldEvent): void {
    this.options.observer?.onEvent({ ...event, gameId: this.gameId, serverId: this.serverId });
  }

  /** A world that has let nobody in is not saved, so a refused join stores no migration and makes no world. */
  async closeIfUnused(): Promise<void> {
    // The others who waited for the same load have their turns first.
    await Promise.resolve();
    if (this.admissions + this.arriving === 0 && !this.farewell) void this.close({ reason: "unloaded" });
  }

  /** Closes and removes all that is stored of it, unless it has members or has let anyone in since it loaded. */
  async deleteIfUnused(): Promise<void> {
    const isUsed = this.admissions + this.arriving + this.door.occupants().length > 0;
    if (!isUsed && !this.farewell) await this.close({ reason: "deleted" }, this.world.delete);
  }

  private async closeIfEmpty(): Promise<void> {
    if (this.seats.size + this.arriving > 0 || this.world.members().length > 0) return;
    // With the world at rest, this save is its last. Someone who joins meanwhile keeps the room, and starts it again.
    this.pacemaker.stop();
    const { admissions } = this;
    if (this.social.owesScores) await this.social.publishScores();
    if ((await this.saves.last()) && this.admissions === admissions && this.arriving === 0 && !this.farewell)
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
    this.evictAll(refusal);
    this.options.report(error, source);
  }

  /** Resolves once the store is let go of. Seats are the caller's to end. */
  private async close(refusal: HostRefusal, lastWrite?: () => Promise<void>): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.farewell = refusal;
    this.pacemaker.stop();
    this.saves.stop();
    this.releaseHeld(false);
    for (const cancel of this.absences.values()) cancel();
    const release = (): Promise<void> =>
      lastWrite ? lastWrite().finally(() => this.world.release()) : this.world.release();
    const releasing = this.social.close()?.then(release) ?? release();
    const released = releasing.catch((error) => this.options.report(error, "closing the store"));
    this.options.onClose(released);
    this.tell({ event: "world-unloaded", reason: refusal.reason });
    await released;
  }

  private evictAll(refusal: HostRefusal): void {
    for (const seat of this.seats) seat.evict(refusal);
  }
}

function checkClient({ version, scene, frames }: SeatRequest, world: HostedWorld): Refusal | undefined {
  if (frames && !world.live)
    return { reason: "unknown-game", detail: "This game is a command world. Join it with createWsBackend." };
  if (version === undefined) return undefined;
  if (version === world.version) {
    if (!frames || scene === world.scene) return undefined;
    return { reason: "reload-required", detail: "This client has another scene document than the server." };
  }
  const detail = `This client has version ${version} of the game, and the server has ${world.version}.`;
  return { reason: "reload-required", detail };
}
