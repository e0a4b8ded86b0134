import type { NormalizedScenarioReset } from "../persistenceScope.js";
import type {
  GameServerRecord,
  LeaderboardEntry,
  LeaderboardScope,
  PlayerProfileRecord,
  ServerMemberRecord,
  WorldChunkRecord,
} from "./hostRecords.js";

/** One leaderboard. */
export type Board = readonly [gameId: string, scope: LeaderboardScope, serverId: string | null, stat: string];

/** An amount to add to one total. */
export interface ScoreChange {
  readonly board: Board;
  readonly userId: string;
  readonly by: number;
}

/** One atomic change to a world. It names no member, profile, chunk or total twice. */
export interface WorldWrite {
  readonly serverId: string;
  /** Null for a plan without an id, and absent if this is no plan. */
  readonly planId?: string | null;
  readonly server: GameServerRecord | null;
  readonly members: readonly ServerMemberRecord[];
  readonly profiles: readonly PlayerProfileRecord[];
  readonly chunks: readonly WorldChunkRecord[];
  readonly deletedChunks: readonly string[];
  /** In the order in which the totals are reached. */
  readonly scores: readonly ScoreChange[];
}

/** A profile, which a world may hold before it exists. */
export interface HeldProfile {
  readonly record: PlayerProfileRecord | null;
  readonly heldBy: string | null;
}

/**
 * The part of a `HostPersistence` that depends on where it keeps things. Its arguments are checked, and are its to keep.
 * What it gives is copied before a caller sees it, and only `servers`, `feed` and `top` need be in order.
 */
export interface RecordStore {
  write(write: WorldWrite): Promise<void>;
  server(serverId: string): Promise<GameServerRecord | null>;
  /** In the order in which they were first stored. */
  servers(gameId: string): Promise<GameServerRecord[]>;
  member(serverId: string, userId: string): Promise<ServerMemberRecord | null>;
  presentMembers(serverId: string): Promise<ServerMemberRecord[]>;
  pastMembers(serverId: string): Promise<ServerMemberRecord[]>;
  /** It spares any who are present by now. */
  deleteMembers(serverId: string, userIds: readonly string[]): Promise<void>;
  deleteServer(serverId: string): Promise<void>;
  profile(gameId: string, userId: string): Promise<HeldProfile | null>;
  takeProfile(gameId: string, userId: string, serverId: string): Promise<PlayerProfileRecord | null>;
  saveProfile(record: PlayerProfileRecord): Promise<void>;
  chunks(serverId: string, chunkKeys: readonly string[] | null): Promise<WorldChunkRecord[]>;
  feed(serverId: string, action: string): Promise<unknown[]>;
  appendFeed(serverId: string, action: string, entry: unknown, limit: number): Promise<unknown[]>;
  addScores(scores: readonly ScoreChange[]): Promise<void>;
  top(board: Board, limit: number): Promise<LeaderboardEntry[]>;
  profileTotals(gameId: string, userId: string): Promise<[stat: string, value: number][]>;
  reset(reset: NormalizedScenarioReset): Promise<void>;
}
