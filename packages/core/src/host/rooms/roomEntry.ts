import type {
  GameServerStatus,
  SessionAttributes,
  SessionVisibility,
  WorldTopology,
} from "../../persist/records/hostRecords.js";
import { statusAfterLeave } from "./hostPolicy.js";
import { attributesOf, type SessionListing } from "./listings.js";

/** Which room a user asks for. With none of `serverId`, `code` and `attributes`, matchmaking picks. */
export interface RoomChoice {
  readonly gameId: string;
  /** A world that does not exist yet is made. */
  readonly serverId?: string;
  /** Opens a private room, and without `serverId` finds it too. */
  readonly code?: string;
  /** Without `serverId`, it asks for a new room. With one, it counts only if that room is new. */
  readonly attributes?: SessionAttributes;
}

/** What a room is, whoever is in it. It is stored with its world. */
export type RoomCharter = SessionAttributes & { status: GameServerStatus; createdAt: number };

/** A room as the directory has it. */
export type RoomEntry = RoomCharter & {
  serverId: string;
  topology: WorldTopology;
  slotsPerServer: number;
  /** The directory has none for a shared world. */
  memberUserIds: readonly string[];
  memberCount: number;
  updatedAt: number;
};

/** Where a world keeps its charter. */
export interface RoomShelf {
  /** Undefined until the first `put` in the world's life. */
  read(): RoomCharter | undefined;
  /** The world's next save stores the charter with it, and brings the directory up to date. */
  put(entry: RoomEntry): void;
}

/** A room as those in it see it. They may pass its `joinCode` on. */
export type RoomView = SessionAttributes & {
  visibility: SessionVisibility;
  /** While it is `open`, it waits for `minPlayersToStart` members. */
  status: GameServerStatus;
  /** Those in their grace period count. In a shared world that is running, it is not kept up to date. */
  memberCount: number;
  slotsPerServer: number;
  minPlayersToStart: number;
};

/** A room's status once it has `memberCount` members. */
export function statusWith(memberCount: number, before: GameServerStatus, minPlayersToStart: number): GameServerStatus {
  if (before === "closed") return before;
  return memberCount >= minPlayersToStart ? "running" : statusAfterLeave(memberCount, before);
}

/** A room as those in it see it. */
export function roomViewOf(
  charter: RoomCharter,
  memberCount: number,
  { slotsPerServer, minPlayersToStart }: Pick<RoomView, "slotsPerServer" | "minPlayersToStart">,
): RoomView {
  const { status, visibility = "public" } = charter;
  return { ...attributesOf(charter), visibility, status, memberCount, slotsPerServer, minPlayersToStart };
}

/** A room as strangers see it, without its code. */
export function listingOf(gameId: string, room: Omit<RoomEntry, "topology" | "memberUserIds">): SessionListing {
  const { serverId, status, memberCount, slotsPerServer, updatedAt } = room;
  const { joinCode: _joinCode, visibility = "public", ...shown } = attributesOf(room);
  return { gameId, serverId, status, visibility, memberCount, slotsPerServer, ...shown, updatedAt };
}

/** Whether a room takes no steps yet. One that waits for nobody runs for spectators too. */
export function isWaiting(room: Pick<RoomView, "status" | "minPlayersToStart">): boolean {
  return room.status === "open" && room.minPlayersToStart > 1;
}

/** The charter among a record's fields. */
export function charterOf(record: RoomCharter): RoomCharter {
  return { ...attributesOf(record), status: record.status, createdAt: record.createdAt };
}
