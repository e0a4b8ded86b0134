import type { ErrorReporter } from "../base/errors.js";
import { type Outcome, type Refusal, refuse } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { HostedWorld, HostRows } from "./hostedWorld.js";
import { OperationLedger, parseOperationId } from "./operationLedger.js";
import { Pacemaker } from "./pacemaker.js";
import { SaveKeeper } from "./saveKeeper.js";
import { type CommandRequest, RoomSeat, type SeatOwner, type SeatRequest } from "./seat.js";

/** What a room takes from its host. */
export interface RoomOptions {
  readonly scheduler: Scheduler;
  readonly graceMs: number;
  readonly report: ErrorReporter;
  randomId(): string;
  /** The room has closed. `released` settles when its store is free to be loaded again. */
  onClose(released: Promise<void>): void;
}

const WATCHING = { ok: true, isNew: false, ticket: undefined } as const;

/** One loaded world, with those who are in it. It closes when the last has left and all is saved. */
export class Room implements SeatOwner {
  readonly pacemaker: Pacemaker;
  closed = false;
  private draining = false;
  /** Counts the seats that were ever given. */
  private admissions = 0;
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
    this.tickets = world.rows("tickets");
    this.ledger = new OperationLedger(world);
    this.saves = new SaveKeeper(world, options.scheduler, {
      onFailure: (error) => options.report(error, "saving"),
      onLost: () => this.fail(new Error("The store keeps failing, so the world goes back to its last save."), "saving"),
    });
    this.pacemaker = new Pacemaker(world.pace, options.scheduler, {
      step: (seconds) => this.guard("a step", () => this.step(seconds)),
      broadcast: () => this.guard("replication", () => this.broadcast()),
    });
    for (const userId of world.members()) this.awaitReturn(userId, options.graceMs);
  }

  has(userId: string): boolean {
    return this.world.members().includes(userId);
  }

  /** Seats a client, and resolves once its membership and ticket are stored. */
  async admit(request: SeatRequest): Promise<Outcome<{ seat: RoomSeat }>> {
    const admitted = request.role === "spectator" ? WATCHING : this.world.atomically(() => this.enrol(request));
    if (!admitted.ok) {
      void this.closeIfEmpty();
      return admitted;
    }
    const seat = new RoomSeat(this, request, admitted.isNew, admitted.ticket);
    if (!seat.isSpectator) {
      this.unseat(request.userId, { reason: "displaced", detail: "This user has joined from somewhere else." });
      this.seatOfPlayer.set(request.userId, seat);
    }
    this.seats.add(seat);
    this.admissions++;
    this.requestFrame();
    if (!(await this.saves.now())) return refuse("world-unavailable", "The world could not be saved.");
    return seat.evictedFor ? { ok: false, ...seat.evictedFor } : { ok: true, seat };
  }

  /** Runs a member's command, and resolves once it is stored. Null means that nobody can say whether it was. */
  async run(userId: string, { command, input, opId }: CommandRequest): Promise<Outcome | null> {
    if (this.closed || this.draining) return null;
    const work = (): Outcome => this.world.command(userId, command, input);
    const outcome = opId === undefined ? work() : this.ledger.once(userId, parseOperationId(opId), work);
    if (outcome.ok) this.pacemaker.frameLater();
    if (outcome.ok && this.world.isDurable(command)) return (await this.saves.now()) ? outcome : null;
    this.saves.soon();
    return outcome;
  }

  hasAnswered(userId: string, opId: string): boolean {
    return this.ledger.knows(userId, parseOperationId(opId));
  }

  requestFrame(): void {
    this.pacemaker.requestFrame();
  }

  async vacate(seat: RoomSeat, graceMs: number | null | undefined): Promise<void> {
    this.seats.delete(seat);
    if (this.draining) return;
    if (seat.isSpectator) return this.closeIfEmpty();
    const { userId } = seat.viewer;
    this.seatOfPlayer.delete(userId);
    if (graceMs === null) return this.remove(userId);
    this.awaitReturn(userId, graceMs ?? this.options.graceMs);
  }

  /** Takes a player out of the world, and resolves once that is stored. */
  async remove(userId: string): Promise<void> {
    if (this.closed || this.draining) return;
    this.unseat(userId, { reason: "removed" });
    this.world.atomically(() => {
      this.world.leave(userId);
      this.tickets.put(userId, undefined);
    });
    this.requestFrame();
    await this.saves.now();
    await this.closeIfEmpty();
  }

  /** Resolves with whether all that is committed was stored. */
  flush(): Promise<boolean> {
    return this.saves.now();
  }

  /** Saves and closes. Players stay in the saved world, so that they can resume after a restart. */
  async shutDown(): Promise<boolean> {
    this.draining = true;
    this.pacemaker.stop();
    const saved = await this.saves.now();
    this.close({ reason: "server-closing" });
    return saved;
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
  private unseat(userId: string, refusal: Refusal): void {
    this.absences.get(userId)?.();
    this.absences.delete(userId);
    const seat = this.seatOfPlayer.get(userId);
    if (!seat) return;
    this.seatOfPlayer.delete(userId);
    this.seats.delete(seat);
    this.world.input(userId, null);
    seat.evict(refusal);
  }

  private awaitReturn(userId: string, graceMs: number): void {
    this.world.input(userId, null);
    this.absences.set(
      userId,
      this.options.scheduler.after(graceMs, () => void this.remove(userId)),
    );
  }

  private step(seconds: number): void {
    if (this.draining) return;
    this.world.tick(seconds);
    this.saves.soon();
  }

  private broadcast(): void {
    this.world.broadcast();
    let anyBehind = false;
    for (const seat of this.seats) anyBehind = seat.afterFrame() || anyBehind;
    if (anyBehind) this.pacemaker.frameLater();
  }

  private async closeIfEmpty(): Promise<void> {
    if (this.seats.size > 0 || this.world.members().length > 0) return;
    // With the world at rest, this save is its last. Someone who joins meanwhile keeps the room, and starts it again.
    this.pacemaker.stop();
    const { admissions } = this;
    if ((await this.saves.now()) && this.admissions === admissions) this.close({ reason: "unloaded" });
  }

  private guard(source: string, work: () => void): void {
    try {
      if (!this.closed) work();
    } catch (error) {
      this.fail(error, source);
    }
  }

  /** Drops what is not stored. Clients come back, which loads the world again, and retry what they have no answer to. */
  private fail(error: unknown, source: string): void {
    this.close({ reason: "world-restarting" });
    this.options.report(error, source);
  }

  private close(refusal: Refusal): void {
    if (this.closed) return;
    this.closed = true;
    this.pacemaker.stop();
    this.saves.stop();
    for (const cancel of this.absences.values()) cancel();
    this.options.onClose(this.world.release().catch((error) => this.options.report(error, "closing the store")));
    for (const seat of this.seats) seat.evict(refusal);
  }
}
