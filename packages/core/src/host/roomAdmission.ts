import { type Outcome, type Refusal, refuse } from "../base/result.js";
import type { HostedWorld, HostRows } from "./hostedWorld.js";
import type { OperationLedger } from "./operationLedger.js";
import type { Room } from "./room.js";
import { RoomSeat, type SeatRequest } from "./seat.js";

const WATCHING = { ok: true, isNew: false, ticket: undefined } as const;

/** What admission takes from a room's host. */
interface AdmissionOptions {
  randomId(): string;
  /** Takes a user out of the host's other worlds of the game. */
  leaveOthers(userId: string): Promise<void>;
}

/** Lets clients into one room: it makes them members, issues and checks their resume tickets, and seats them. */
export class RoomAdmission {
  /** Counts the seats that were ever given, and the calls of the room's `keep`. */
  count = 0;
  /** The joins that are waiting for their rows. */
  arriving = 0;
  private readonly tickets: HostRows<string>;

  constructor(
    private readonly room: Room,
    private readonly ledger: OperationLedger,
    private readonly options: AdmissionOptions,
  ) {
    this.tickets = room.world.rows("tickets");
  }

  async admit(request: SeatRequest): Promise<Outcome<{ seat: RoomSeat }>> {
    const { userId, ticket, role } = request;
    if (role === "spectator") return this.seat(request, undefined);
    this.arriving++;
    if (ticket === undefined && this.room.world.paged?.holdsProfiles) await this.options.leaveOthers(userId);
    return this.room.whenLoaded({ userId, join: ticket === undefined ? "fresh" : "resume" }, (failure) => {
      this.arriving--;
      return this.seat(request, failure);
    });
  }

  /** A player who has left cannot resume. */
  revokeTicket(userId: string): void {
    this.tickets.put(userId, undefined);
  }

  private async seat(request: SeatRequest, objection: Refusal | undefined): Promise<Outcome<{ seat: RoomSeat }>> {
    if (this.room.farewell) return { ok: false, ...this.room.farewell };
    const admit = (): ReturnType<RoomAdmission["enrol"]> | typeof WATCHING =>
      request.role === "spectator" ? WATCHING : this.room.world.atomically(() => this.enrol(request));
    const admitted = objection ? { ok: false as const, ...objection } : admit();
    if (!admitted.ok) {
      void this.room.turnAway();
      return admitted;
    }
    if (request.role !== "spectator") this.room.door.noteRoster();
    const seat = new RoomSeat(this.room, request, admitted.isNew, admitted.ticket);
    const { userId, role = "player" } = request;
    const resumed = !seat.isSpectator && this.room.seating.holdsPlace(userId);
    this.room.tell({ event: "joined", userId, role, resumed });
    this.room.seating.add(seat);
    this.count++;
    this.room.requestFrame();
    await this.room.saves.now();
    const refusal = seat.evictedFor ?? this.room.farewell;
    return refusal ? { ok: false, ...refusal } : { ok: true, seat };
  }

  private enrol(request: SeatRequest): Outcome<{ isNew: boolean; ticket: string }> {
    const { userId, ticket, operations } = request;
    if (this.room.seating.seatOf(userId)?.isNewerThan(request)) return refuse("displaced");
    if (ticket !== undefined && ticket !== this.tickets.get(userId)) {
      return refuse(this.tickets.get(userId) === undefined ? "resume-expired" : "displaced");
    }
    const joined = this.room.world.join(userId);
    if (!joined.ok) return joined;
    // A resume keeps its ticket, so that a client whose answer is lost can use it again.
    const issued = ticket ?? this.options.randomId();
    this.tickets.put(userId, issued);
    if (operations) this.ledger.register(userId, operations.client, operations.sent);
    return { ...joined, ticket: issued };
  }
}

/** Why a client cannot use a world at all, if there is a reason. */
export function objectionToClient({ version, scene, frames }: SeatRequest, world: HostedWorld): Refusal | undefined {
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
