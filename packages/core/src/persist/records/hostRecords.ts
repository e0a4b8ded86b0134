import type { SaveConfig } from "../saveConfig.js";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "./runtimeRows.js";

/** A room is `open` while it waits for players, and `running` once it has enough. A `closed` one admits nobody. */
export type GameServerStatus = "open" | "running" | "closed";

/** A private room is never listed or matched, and admits newcomers only with its code. */
export type SessionVisibility = "public" | "private";

/** Many rooms of at most 256 members each, or one world for everyone. */
export type WorldTopology = "rooms" | "shared";

/** What the maker of a room says of it. */
export type SessionAttributes = {
  label?: string;
  mode?: string;
  visibility?: SessionVisibility;
  joinCode?: string;
  tags?: string[];
};

/** One world's own record. Times here are milliseconds since 1970. */
export type GameServerRecord = SessionAttributes & {
  serverId: string;
  gameId: string;
  status: GameServerStatus;
  /** Defaults to `rooms`. */
  topology?: WorldTopology;
  modeConfig?: unknown;
  /** Empty in a shared world, whose members have only their own records. */
  memberUserIds: string[];
  /** Set if this record only lists a live world, which is stored elsewhere. Its own `serverId` is then a longer one. */
  live?: { serverId: string; memberCount: number };
  slotsPerServer: number;
  save: SaveConfig;
  serverState: RuntimeServerRow;
  /** What is known of members beyond their profiles: in a room their sessions, and without profiles their whole rows. */
  sessionPlayers: Record<string, RuntimePlayerRow>;
  revision: number;
  createdAt: number;
  updatedAt: number;
  lastSavedAt?: number;
  /** When the oldest change that is not saved was made. */
  dirtyAt?: number;
};

/** What a host keeps of one who has been in a world. */
export type ServerMemberRecord = {
  serverId: string;
  userId: string;
  isPresent: boolean;
  /** When they last left, in milliseconds since 1970. */
  leftAt?: number;
  /** The host's own: their resume ticket and the outcomes of their latest commands. */
  rows: Record<string, unknown>;
};

/** A player's row, which follows them from one world of a game to the next. */
export type PlayerProfileRecord = {
  userId: string;
  gameId: string;
  playerState: RuntimePlayerRow;
  revision: number;
  updatedAt: number;
};

/** One stored chunk. */
export type WorldChunkRecord = { serverId: string; chunkKey: string; snapshot: RuntimeChunkRow; updatedAt: number };

/** Who is ranked together: all of a game's players, or those of one world. A `profile` total is only its player's. */
export type LeaderboardScope = "global" | "server" | "profile";

/** An amount to add to a player's total. `serverId` goes with the scope `server`. */
export type LeaderboardIncrement = {
  userId: string;
  stat: string;
  scope: LeaderboardScope;
  serverId?: string;
  by: number;
};

/** One place on a leaderboard. */
export type LeaderboardEntry = { userId: string; value: number };

/** Everything that one save of a command world writes, all or nothing. */
export type ServerPersistPlan = {
  /** If this is the id of the last plan that was stored for the world, the store does nothing. So a retry is safe. */
  id?: string;
  /** Written only if `changed.any`. */
  server: GameServerRecord;
  members?: ServerMemberRecord[];
  profiles: PlayerProfileRecord[];
  chunks: WorldChunkRecord[];
  deletedChunks: string[];
  leaderboard: LeaderboardIncrement[];
  /** What differs in `server` from the record that the plan was made from. */
  changed: { serverState: boolean; sessionPlayers: boolean; revision: boolean; any: boolean };
};
