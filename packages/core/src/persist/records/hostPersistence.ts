import type { NormalizedScenarioReset } from "../persistenceScope.js";
import type { WorldClaim, WorldClaimant } from "../worldClaim.js";
import type {
  GameServerRecord,
  LeaderboardEntry,
  LeaderboardIncrement,
  LeaderboardScope,
  PlayerProfileRecord,
  ServerMemberRecord,
  ServerPersistPlan,
  WorldChunkRecord,
} from "./hostRecords.js";

/** How many entries a feed keeps. */
export const FEED_RING_LIMIT = 20;
/** The most places of a leaderboard that one call gives. */
export const LEADERBOARD_TOP_LIMIT = 100;

/** The `code` of the error with which `savePlan` refuses a profile that another world holds. */
export const PROFILE_MOVED_CODE = "profile-moved";

/**
 * Where a host keeps command worlds, and the rooms, feeds and leaderboards of both kinds of world. Every write is
 * atomic, and resolves once it would survive a power cut. Ids may be any strings. A `serverId` names one world of one
 * game. What cannot be read must reject.
 * @capability Keep command worlds in a database of my own
 */
export interface HostPersistence {
  /**
   * Stores a whole plan or none of it. It rejects if another host has claimed the world, and with the code
   * `profile-moved` if another world holds one of the profiles. A profile that no world holds becomes this one's.
   */
  savePlan(plan: ServerPersistPlan): Promise<void>;

  loadServer(serverId: string): Promise<GameServerRecord | null>;
  saveServer(record: GameServerRecord): Promise<void>;
  /** A game's worlds, oldest first. */
  listServers(gameId: string): Promise<GameServerRecord[]>;

  loadMember(query: { serverId: string; userId: string }): Promise<ServerMemberRecord | null>;
  /** Those who are present. */
  loadMembers(serverId: string): Promise<ServerMemberRecord[]>;

  /** `heldBy` is the one world that may write the profile. */
  loadProfile(query: { gameId: string; userId: string }): Promise<(PlayerProfileRecord & { heldBy?: string }) | null>;
  /** Makes a world the holder of a profile, even of one that does not exist yet, and reads it in the same step. */
  takeProfile(query: { gameId: string; userId: string; serverId: string }): Promise<PlayerProfileRecord | null>;
  /** For tools. It leaves the holder as it is, and a world that has the profile loaded will write over it. */
  saveProfile(record: PlayerProfileRecord): Promise<void>;

  /** Those of `chunkKeys` that are stored, or without keys, all. Its cost follows what it gives. */
  loadChunks(serverId: string, chunkKeys?: readonly string[]): Promise<WorldChunkRecord[]>;
  saveChunks(serverId: string, chunks: readonly WorldChunkRecord[]): Promise<void>;

  /** Oldest first. */
  loadFeed(query: { serverId: string; action: string }): Promise<unknown[]>;
  /** Adds an entry, keeps the newest `limit`, which defaults to 20, and gives those. */
  appendFeed(change: { serverId: string; action: string; entry: unknown; limit?: number }): Promise<unknown[]>;

  applyLeaderboardIncrements(gameId: string, increments: readonly LeaderboardIncrement[]): Promise<void>;
  /** Highest first, and among equals whoever got there first. `limit` is at most 100, its default. */
  getLeaderboardTop(query: {
    gameId: string;
    stat: string;
    scope: LeaderboardScope;
    serverId?: string;
    limit?: number;
  }): Promise<LeaderboardEntry[]>;
  /** A player's totals of the scope `profile`, by stat. */
  getLeaderboardProfile(query: { gameId: string; userId: string }): Promise<Record<string, number>>;

  /**
   * Removes a world's record, members, chunks and feeds, all or nothing. Profiles and leaderboards stay. It rejects if
   * another host has claimed the world. `keepEmptyRoomsMs` needs it.
   */
  deleteServer?(serverId: string): Promise<void>;
  /** Removes the records of a world's members who are not present, but for the `keep` with the latest `leftAt`. */
  forgetMembers?(change: { serverId: string; keep: number }): Promise<void>;

  /** Carries out `planScenarioReset`, all or nothing, on worlds that no host has loaded. */
  resetScenario?(reset: NormalizedScenarioReset): Promise<void>;

  /** For stores that several hosts share: as `HostedWorldStore.claim`, and held until `release`. */
  claim?(serverId: string, claimant: WorldClaimant): Promise<WorldClaim>;
  release?(serverId: string): Promise<void>;
  /** Takes the store now, so that a failure shows at start-up. Any other call opens it too, even after `close`. */
  open?(): Promise<void>;
  /** Rejects if the store could not take a write now. It changes nothing. */
  check?(): Promise<void>;
  close?(): Promise<void>;
}

const REQUIRED_METHODS = [
  ...["savePlan", "loadServer", "saveServer", "listServers", "loadMember", "loadMembers", "loadProfile", "takeProfile"],
  ...["loadChunks", "loadFeed", "appendFeed", "getLeaderboardTop", "getLeaderboardProfile"],
] as readonly (keyof HostPersistence)[];

/** Throws if a persistence lacks a method that a host calls. */
export function checkPersistence(persistence: HostPersistence): void {
  const missing = REQUIRED_METHODS.filter((name) => typeof persistence[name] !== "function");
  if (missing.length === 0) return;
  throw new TypeError(
    `The persistence lacks ${missing.join(", ")}. Use one such as memoryPersistence(), or check your own with runHostPersistenceConformance.`,
  );
}
