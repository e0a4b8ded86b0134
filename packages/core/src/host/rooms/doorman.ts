import type { Refusal } from "../../base/result.js";
import { UNKNOWN_CODE } from "../hostRefusal.js";
import type { SeatRequest } from "../seat.js";
import type { CodeGuesses } from "./codeGuesses.js";
import { canJoinPrivateServer, isListablePublicly } from "./hostPolicy.js";
import { generateJoinCode, isSameJoinCode, weaknessOf } from "./joinCode.js";
import { attributesOf } from "./listings.js";
import type { RoomDoor } from "./roomDoor.js";
import type { RoomChoice, RoomEntry } from "./roomEntry.js";

/** A user at a door. */
export type Visit = SeatRequest & RoomChoice;

type CodedRoom = Pick<RoomEntry, "joinCode" | "status">;

/** A spectator asked for a room that does not exist, and only players make them. */
export const NO_SUCH_ROOM: Refusal = { reason: "no-such-room", detail: "There is no room to watch." };
const WRONG_CODE: Refusal = { reason: "unauthorized", detail: "This room needs its join code." };
const TOO_MANY_GUESSES: Refusal = { reason: "rate-limited", detail: "Too many wrong codes were tried. Wait a while." };

/** Decides who enters a room, who makes one, and what a code opens. No decision waits, so none can race another. */
export class Doorman {
  constructor(
    private readonly guesses: Pick<CodeGuesses, "allows" | "noteMiss">,
    private readonly randomId: () => string,
  ) {}

  /** The room that a code opens. */
  find<T extends CodedRoom>(userId: string, code: string, rooms: readonly T[]): T | Refusal {
    if (!this.guesses.allows(userId)) return TOO_MANY_GUESSES;
    const found = rooms.filter((room) => isSameJoinCode(room.joinCode, code));
    if (found.length === 0) this.guesses.noteMiss(userId);
    return found.find((room) => room.status !== "closed") ?? found[0] ?? UNKNOWN_CODE;
  }

  /** Why the visitor may not enter a world that exists, if there is a reason. */
  objection(
    door: Pick<RoomDoor, "charter" | "rules" | "hasSlotFor">,
    visit: Visit,
    isMember: boolean,
  ): Refusal | undefined {
    const { userId, attributes, code: suppliedCode = attributes?.joinCode } = visit;
    const { visibility, joinCode, status } = door.charter ?? {};
    if (attributes && !door.rules.isListed)
      return invalid("This game has no rooms. Give its definition `multiplayer`.");
    if (isListablePublicly(visibility)) {
      if (attributes?.visibility === "private") return invalid("This room exists already, and is public.");
    } else if (!isMember) {
      if (suppliedCode === undefined) return WRONG_CODE;
      if (!this.guesses.allows(userId)) return TOO_MANY_GUESSES;
      if (!canJoinPrivateServer({ isMember, joinCode, suppliedCode })) {
        this.guesses.noteMiss(userId);
        return WRONG_CODE;
      }
    }
    if (status === "closed" && !isMember) return { reason: "closed", detail: "This room admits nobody any more." };
    if (visit.role === "spectator" || door.hasSlotFor(userId)) return undefined;
    return { reason: "full", detail: `All ${door.rules.slotsPerServer} places are taken.` };
  }

  /** Makes a new world the visitor's room, or gives the reason why not. `isHome` means the game's one common world. */
  found(
    door: Pick<RoomDoor, "rules" | "found">,
    visit: Visit,
    isHome: boolean,
    rooms: readonly CodedRoom[],
  ): Refusal | undefined {
    const { userId, attributes = {} } = visit;
    const { visibility = isHome ? "public" : door.rules.visibility, joinCode: chosen } = attributes;
    if (visit.role === "spectator" && !isHome) return NO_SUCH_ROOM;
    // Whoever has a code expects a private room, and must not end up in a new public one.
    if (visit.code !== undefined && !visit.attributes) return WRONG_CODE;
    if (isHome && visibility === "private") return invalid("The game's common world cannot be private.");
    const refusal = chosen === undefined ? undefined : this.objectionToCode(userId, chosen, rooms);
    if (refusal) return refusal;
    const joinCode = chosen ?? (visibility === "private" ? generateJoinCode(this.randomId()) : undefined);
    door.found(attributesOf({ ...attributes, visibility, joinCode }), visit.operations?.client);
    return undefined;
  }

  private objectionToCode(userId: string, code: string, rooms: readonly CodedRoom[]): Refusal | undefined {
    const weakness = weaknessOf(code);
    if (weakness) return { reason: "weak-code", detail: weakness };
    // Choosing a code tells whether a room has it, so it counts as a guess.
    const holder = this.find(userId, code, rooms);
    if ("reason" in holder) return holder === UNKNOWN_CODE ? undefined : holder;
    return holder.status === "closed" ? undefined : { reason: "code-taken", detail: "Another room has that code." };
  }
}

/** Refuses a room's attributes. */
export function invalid(detail: string): Refusal {
  return { reason: "invalid-attributes", detail };
}
