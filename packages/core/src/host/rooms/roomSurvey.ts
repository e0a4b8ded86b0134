import type { Refusal } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { RoomKeeper } from "../roomKeeper.js";
import { withJoinedMember } from "./hostPolicy.js";
import type { RoomEntry } from "./roomEntry.js";
import type { RoomRules } from "./roomRules.js";

/** A player whom matchmaking has sent to a room that they have not reached yet. */
export interface Booking {
  readonly gameId: string;
  readonly serverId: string;
  readonly userId: string;
  /** Whether others may be matched into the room while it is still being made. */
  readonly isOpenToOthers: boolean;
}

/** As many rooms have members as the game allows. */
export const NO_MORE_ROOMS: Refusal = { reason: "full", detail: "Every room is taken, and the game allows no more." };

const WAKE_INTERVAL_MS = 15_000;
const WAKES_AT_ONCE = 16;

/** All that one host knows of a game's rooms: the directory, corrected by what is loaded and booked here. */
export class RoomSurvey {
  private readonly bookings = new Set<Booking>();
  /** By game. It has only those whose directory had rooms. */
  private readonly wakes = new Map<string, { atMs: number; turn: number }>();

  constructor(
    private readonly keeper: Pick<RoomKeeper, "all" | "roomAt">,
    private readonly scheduler: Scheduler,
  ) {}

  /** Counts a player as being in a room while `enter` runs. */
  async book<T>(booking: Booking, enter: () => Promise<T>): Promise<T> {
    this.bookings.add(booking);
    try {
      return await enter();
    } finally {
      this.bookings.delete(booking);
    }
  }

  /** The rooms that exist. */
  rooms(gameId: string, stored: readonly RoomEntry[], { slotsPerServer }: RoomRules): RoomEntry[] {
    const loaded = this.keeper.all().flatMap((room) => (room.gameId === gameId && room.door.entry()) || []);
    return [...new Map([...stored, ...loaded].map((room) => [room.serverId, { ...room, slotsPerServer }])).values()];
  }

  /** The rooms as they will be once every booking is taken up. */
  forecast(gameId: string, stored: readonly RoomEntry[], rules: RoomRules): RoomEntry[] {
    const { topology, slotsPerServer } = rules;
    const rooms = new Map(this.rooms(gameId, stored, rules).map((room) => [room.serverId, room]));
    for (const { gameId: game, serverId, userId, isOpenToOthers } of this.bookings) {
      if (game !== gameId) continue;
      const room = rooms.get(serverId) ?? {
        ...{ serverId, topology, slotsPerServer, memberUserIds: [], memberCount: 0, updatedAt: 0 },
        status: "open",
        visibility: isOpenToOthers ? rules.visibility : "private",
        createdAt: Number.MAX_SAFE_INTEGER,
      };
      const memberUserIds = withJoinedMember(room.memberUserIds, userId);
      const memberCount = room.memberCount + memberUserIds.length - room.memberUserIds.length;
      rooms.set(serverId, { ...room, memberUserIds, memberCount });
    }
    return [...rooms.values()];
  }

  /**
   * Loads a few rooms that have members and are not here. If their host has stopped, nothing else would ever run those
   * members' grace periods out and free their slots. A room that another host has just refuses.
   */
  wakeAbandoned(gameId: string, stored: readonly RoomEntry[]): void {
    const { atMs, turn } = this.wakes.get(gameId) ?? { atMs: -Infinity, turn: 0 };
    if (this.scheduler.now() - atMs < WAKE_INTERVAL_MS) return;
    const here = new Set(this.keeper.all().flatMap((room) => (room.gameId === gameId ? room.serverId : [])));
    const away = stored.filter((room) => room.memberCount > 0 && !here.has(room.serverId));
    if (away.length === 0) return;
    const first = turn < away.length ? turn : 0;
    this.wakes.set(gameId, { atMs: this.scheduler.now(), turn: first + WAKES_AT_ONCE });
    for (const entry of away.slice(first, first + WAKES_AT_ONCE)) void this.wake(gameId, entry);
  }

  private async wake(gameId: string, entry: RoomEntry): Promise<void> {
    const found = await this.keeper.roomAt({ gameId, serverId: entry.serverId }, true);
    if (!found.ok || found.room.closed) return;
    if (!found.room.door.charter) found.room.door.found(entry);
    found.room.keep();
    await found.room.turnAway();
  }
}

/** Whether no further room may have members. */
export function isAtCapacity(rooms: readonly RoomEntry[], { maxServers }: RoomRules): boolean {
  return rooms.filter((room) => room.memberCount > 0).length >= maxServers;
}
