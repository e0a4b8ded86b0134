import type { Refusal } from "../../base/result.js";
import { type HostOutcome, type HostRefusal, refused, STORE_UNAVAILABLE } from "../hostRefusal.js";
import type { Room } from "../room.js";
import { objectionToClient } from "../roomAdmission.js";
import type { RoomKeeper, WorldAddress } from "../roomKeeper.js";
import type { Seat } from "../seat.js";
import { type Doorman, NO_SUCH_ROOM, type Visit } from "./doorman.js";
import type { RoomDirectory } from "./roomDirectory.js";
import type { RoomEntry } from "./roomEntry.js";
import { isAtCapacity, NO_MORE_ROOMS, type RoomSurvey } from "./roomSurvey.js";

/** What an entrance takes from its host. */
export interface EntranceOptions {
  readonly keeper: RoomKeeper;
  /** What every client is told, once the host drains. */
  farewell(): HostRefusal | undefined;
  admit(room: Room, visit: Visit): Promise<Joined>;
}

/** How a request for a seat ended. */
export type Joined = HostOutcome<{ readonly seat: Seat }>;

/** The one way into a world, however it was picked. From the last check to the holding of a slot, nothing waits. */
export class Entrance {
  constructor(
    private readonly options: EntranceOptions,
    private readonly directory: RoomDirectory,
    private readonly survey: RoomSurvey,
    private readonly doorman: Doorman,
  ) {}

  /** Closes a room to newcomers, and resolves once that is stored. */
  async shut(address: WorldAddress): Promise<HostOutcome<unknown>> {
    const found = await this.options.keeper.roomAt(address);
    if (!found.ok) return found;
    const { room } = found;
    if (room.closed) return this.shut(address);
    if (!room.door.charter) {
      void room.turnAway();
      return refused({ ...NO_SUCH_ROOM, detail: "There is no such room, or its game has no rooms." });
    }
    room.keep();
    room.door.shut();
    const isStored = await room.flush();
    await room.turnAway();
    return isStored ? { ok: true } : refused(STORE_UNAVAILABLE);
  }

  /** `isHome` means the game's one common world, which `maxServers` never keeps anyone out of. */
  async enter(request: Visit, serverId: string, isHome = false): Promise<Joined> {
    const { gameId, userId, role } = request;
    const { keeper, farewell, admit } = this.options;
    while (!farewell()) {
      const found = await keeper.roomAt({ gameId, serverId });
      if (!found.ok) return found;
      const { room } = found;
      const { door } = room;
      const isCounted = door.rules.maxServers < Infinity && door.occupants().length === 0;
      const stored = door.rules.isListed && (!door.charter || isCounted) ? await this.directory.read(gameId) : [];
      if (room.closed || farewell()) continue;
      const isCommon = isHome || (serverId === gameId && door.rules.matchmaking === "singleton");
      const refusal = stored ? this.objection(room, request, stored, isCommon) : STORE_UNAVAILABLE;
      if (refusal) {
        // A room that is full of the absent stays loaded, so that their grace periods run out.
        if (refusal.reason === "full" && door.occupants().length > 0) room.keep();
        void room.turnAway();
        return refused(refusal);
      }
      return role === "spectator" ? admit(room, request) : door.holdSlot(userId, () => admit(room, request));
    }
    return refused(farewell() as HostRefusal);
  }

  /** Why a request may not enter a loaded world. If that is new and there is no reason, this makes it a room. */
  private objection(room: Room, request: Visit, stored: readonly RoomEntry[], isHome: boolean): Refusal | undefined {
    const { gameId, serverId, door, world } = room;
    const { rules } = door;
    const outdated = objectionToClient(request, room.world);
    if (outdated) return outdated;
    const remembered = door.charter ? undefined : stored.find((entry) => entry.serverId === serverId);
    if (remembered) door.found(remembered);
    // A world from before its game had rooms is public, or its first visitor could lock all others out.
    else if (rules.isListed && !door.charter && !world.isNew) door.found({});
    const isNew = rules.isListed && !door.charter;
    const refusal = isNew ? undefined : this.doorman.objection(door, request, world.has(request.userId));
    if (refusal || !rules.isListed || door.occupants().length > 0) return refusal;
    const others = this.survey.forecast(gameId, stored, rules).filter((entry) => entry.serverId !== serverId);
    if (!isHome && request.role !== "spectator" && isAtCapacity(others, rules)) {
      this.survey.wakeAbandoned(gameId, stored);
      return NO_MORE_ROOMS;
    }
    return isNew ? this.doorman.found(door, request, isHome, others) : undefined;
  }
}
