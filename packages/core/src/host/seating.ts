import type { Scheduler } from "../base/scheduler.js";
import type { HostedWorld } from "./hostedWorld.js";
import type { WorldCensus } from "./hostObserver.js";
import type { HostRefusal } from "./hostRefusal.js";
import type { RoomSeat } from "./seat.js";

/** Who sits in a room, and which of its players are waited for. */
export class Seating {
  readonly seats = new Set<RoomSeat>();
  /** The seats whose input may expire. */
  readonly steering = new Set<RoomSeat>();
  /** The seats that follow a topic or are running a command. The others are not troubled after a frame. */
  readonly following = new Set<RoomSeat>();
  private readonly seatOfPlayer = new Map<string, RoomSeat>();
  /** By user id: cancels the leave of a player whose connection is gone. */
  private readonly absences = new Map<string, () => void>();

  constructor(
    private readonly world: HostedWorld,
    private readonly scheduler: Scheduler,
    private readonly onOverdue: (userId: string) => void,
  ) {}

  census(): Pick<WorldCensus, "players" | "away" | "spectators"> {
    const players = this.seatOfPlayer.size;
    return { players, away: this.absences.size, spectators: this.seats.size - players };
  }

  seatOf(userId: string): RoomSeat | undefined {
    return this.seatOfPlayer.get(userId);
  }

  /** Whether a player has a seat, or is waited for. */
  holdsPlace(userId: string): boolean {
    return this.absences.has(userId) || this.seatOfPlayer.has(userId);
  }

  /** A player's seat displaces the one that they had. */
  add(seat: RoomSeat): void {
    const { userId } = seat.viewer;
    if (!seat.isSpectator) {
      this.unseat(userId, { reason: "displaced", detail: "This user has joined from somewhere else." });
      this.seatOfPlayer.set(userId, seat);
    }
    this.seats.add(seat);
  }

  /** Forgets a seat that has ended. */
  remove(seat: RoomSeat): void {
    this.seats.delete(seat);
    if (this.seatOf(seat.viewer.userId) === seat) this.seatOfPlayer.delete(seat.viewer.userId);
  }

  /** Ends whatever holds a player's place: their seat, or the wait for their return. */
  unseat(userId: string, refusal: HostRefusal): void {
    this.absences.get(userId)?.();
    this.absences.delete(userId);
    const seat = this.seatOfPlayer.get(userId);
    if (!seat) return;
    this.seatOfPlayer.delete(userId);
    this.seats.delete(seat);
    this.world.live?.input(userId, null);
    seat.evict(refusal);
  }

  awaitReturn(userId: string, graceMs: number): void {
    this.world.live?.input(userId, null);
    this.absences.set(
      userId,
      this.scheduler.after(graceMs, () => this.onOverdue(userId)),
    );
  }

  beforeStep(seconds: number): void {
    for (const seat of this.steering) if (!seat.beforeStep(seconds)) this.steering.delete(seat);
  }

  /** Gives whether any seat still waits for a frame, because it is behind. */
  afterFrame(): boolean {
    let anyBehind = false;
    for (const seat of this.following) {
      if (seat.isFollowing) anyBehind = seat.afterFrame() || anyBehind;
      else this.following.delete(seat);
    }
    return anyBehind;
  }

  /** Nobody becomes overdue from now on. */
  stopWaiting(): void {
    for (const cancel of this.absences.values()) cancel();
  }

  evictAll(refusal: HostRefusal): void {
    for (const seat of this.seats) seat.evict(refusal);
  }
}
