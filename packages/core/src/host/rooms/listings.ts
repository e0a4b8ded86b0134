import type {
  GameServerRecord,
  GameServerStatus,
  SessionAttributes,
  SessionVisibility,
} from "../../persist/records/hostRecords.js";
import { isListablePublicly, isServerFull } from "./hostPolicy.js";
import { isSameJoinCode } from "./joinCode.js";

/** How many rooms a host lists unless it is asked for another number. */
export const OPEN_SERVER_LISTING_LIMIT = 20;
/** The most rooms that a host lists at once. */
export const OPEN_SERVER_LISTING_MAX = 100;

/** A room as a list shows it. */
export type ServerListing = SessionAttributes & {
  serverId: string;
  status: GameServerStatus;
  memberCount: number;
  slotsPerServer: number;
  /** Milliseconds since 1970. */
  updatedAt: number;
};

/** A listing that says its game and its visibility. */
export type SessionListing = ServerListing & { gameId: string; visibility: SessionVisibility };

/** Which rooms to list. A room must meet every field that is given. */
export type MatchFilter = {
  mode?: string;
  /** Without it, all but the closed. */
  status?: GameServerStatus;
  /** Only rooms with a free slot. */
  notFull?: boolean;
  /** The room has all of these. */
  tags?: readonly string[];
  /** Text that the room's label contains, in any case. */
  query?: string;
};

/** Configures `browseSessions`. */
export type BrowseOptions = { limit?: number };

/** Configures `toServerListing`. */
export type ToServerListingOptions = { includeJoinCode?: boolean };

/** What may be shown of a record: no member's id, no state, and the code only if it is asked for. */
export function toServerListing(record: GameServerRecord, options: ToServerListingOptions = {}): ServerListing {
  const { serverId, status, slotsPerServer, updatedAt } = record;
  const { joinCode, ...shown } = attributesOf(record);
  const listing = { serverId, status, memberCount: record.memberUserIds.length, slotsPerServer, ...shown, updatedAt };
  return options.includeJoinCode && joinCode !== undefined ? { ...listing, joinCode } : listing;
}

/** A copy of those attributes that are set, and of nothing else. */
export function attributesOf({ label, mode, visibility, joinCode, tags }: SessionAttributes): SessionAttributes {
  const fields = Object.entries({ label, mode, visibility, joinCode, tags: tags && [...tags] });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/**
 * The public rooms that meet a filter: the fullest first, and among equals the latest to change.
 * @capability Filter a list of rooms
 */
export function browseSessions(
  listings: readonly SessionListing[],
  filter: MatchFilter = {},
  options: BrowseOptions = {},
): SessionListing[] {
  return listings
    .filter((listing) => isListablePublicly(listing.visibility) && meetsFilter(listing, filter))
    .sort((a, b) => b.memberCount - a.memberCount || b.updatedAt - a.updatedAt)
    .slice(0, Math.max(0, options.limit ?? Infinity));
}

/** The room with this code, whatever its case, spaces and dashes. A closed room is not found. */
export function findByJoinCode(listings: readonly SessionListing[], code: string): SessionListing | null {
  return listings.find((listing) => listing.status !== "closed" && isSameJoinCode(listing.joinCode, code)) ?? null;
}

function meetsFilter(listing: SessionListing, { mode, status, notFull, tags = [], query = "" }: MatchFilter): boolean {
  if (status === undefined ? listing.status === "closed" : listing.status !== status) return false;
  if (mode !== undefined && listing.mode !== mode) return false;
  if (notFull && isServerFull(listing.memberCount, listing.slotsPerServer, false)) return false;
  if (!tags.every((tag) => listing.tags?.includes(tag))) return false;
  return fold(listing.label ?? "").includes(fold(query.trim()));
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
