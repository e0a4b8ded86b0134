import type { Refusal } from "@jgengine/core";
import type { SignalClientMessage, SignalServerMessage } from "@jgengine/core/host";
import { normalizeJoinCode } from "@jgengine/core/internal";
import { identityOf, readCode } from "./roomCode.js";

/** One page's socket. */
export interface Party {
  send(message: SignalServerMessage): void;
  /** Says why, and closes it. Its role's `leave` is called before this returns. */
  refuse(refusal: Refusal): void;
}

/** What a party may do once it hosts or joins. */
export interface Role {
  signal(data: string, guest?: number): void;
  leave(): void;
}

interface Room {
  readonly host: Party;
  readonly hostId: string;
  /** Those who are connecting. A guest who has connected needs the endpoint no more. */
  readonly guests: Map<number, Party>;
  lastGuest: number;
}

type Request<T> = Extract<SignalClientMessage, { t: T }>;

const MAX_CONNECTING_GUESTS = 32;
/** An offer and its candidates come to a dozen or so. */
const MAX_SIGNALS = 64;
/** Not final, for the host may be back in a moment. */
const HOST_LOST: Refusal = { reason: "unreachable", detail: "The host was cut off while you were connecting." };
/** What a guest is told of a room that is not there. */
export const NO_SUCH_ROOM: Refusal = { reason: "no-such-room", detail: "Nobody is hosting a game with that code." };

/** The rooms of a signalling endpoint. It passes signals between a host and each guest, and never between guests. */
export class SignalRooms {
  /** Each room under its code, and under its name if it has one. The two cannot collide. */
  private readonly index = new Map<string, Room>();
  count = 0;

  constructor(private readonly maxRooms: number) {}

  host(party: Party, { gameId, key, room: name }: Request<"host">): Role | Refusal {
    const { index } = this;
    const { hostId, code } = identityOf(key);
    const keys = [keyOf({ gameId, code }), ...(name === undefined ? [] : [keyOf({ gameId, room: name })])];
    if (keys.some((key) => (index.get(key)?.hostId ?? hostId) !== hostId)) {
      return { reason: "room-taken", detail: "Someone else is hosting a room of that name." };
    }
    // The host is back before its last socket was found to be dead.
    index.get(keys[0])?.host.refuse({ reason: "displaced" });
    if (this.count >= this.maxRooms) return { reason: "full", detail: "The signalling endpoint has no more rooms." };
    const room: Room = { host: party, hostId, guests: new Map(), lastGuest: 0 };
    for (const key of keys) index.set(key, room);
    this.count++;
    party.send({ v: 1, t: "hosting", code });
    return {
      signal: (data, guest = 0) => room.guests.get(guest)?.send({ v: 1, t: "signal", data }),
      leave: () => {
        for (const key of keys) index.delete(key);
        this.count--;
        for (const guest of room.guests.values()) guest.refuse(HOST_LOST);
      },
    };
  }

  join(party: Party, request: Request<"join">): Role | Refusal {
    const room = this.index.get(keyOf(request));
    if (!room) return NO_SUCH_ROOM;
    if (room.guests.size >= MAX_CONNECTING_GUESTS) {
      return { reason: "rate-limited", detail: "Too many are joining this room at once." };
    }
    const guest = ++room.lastGuest;
    let signals = 0;
    room.guests.set(guest, party);
    party.send({ v: 1, t: "found", hostId: room.hostId });
    return {
      signal(data) {
        if (++signals > MAX_SIGNALS) party.refuse({ reason: "rate-limited" });
        else room.host.send({ v: 1, t: "signal", guest, data });
      },
      leave: () => void room.guests.delete(guest),
    };
  }
}

function keyOf({ gameId, code = "", room }: { gameId: string; code?: string; room?: string }): string {
  return JSON.stringify(
    room === undefined ? [gameId, "code", readCode(code)] : [gameId, "name", normalizeJoinCode(room)],
  );
}
