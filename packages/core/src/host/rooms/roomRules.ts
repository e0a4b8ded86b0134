import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { adapterOf, isOffline, type MultiplayerConfig, servers, topologyOf } from "../../game/adapter.js";
import { JG_MAX_MEMBERS_PER_SERVER, UNLIMITED_SLOTS, validateSlotsPerServer } from "../../game/roomCapacity.js";
import type { SessionVisibility, WorldTopology } from "../../persist/records/hostRecords.js";
import { type CommandRateLimit, checkRateLimit } from "../rateWindow.js";
import type { MatchmakingMode } from "./hostPolicy.js";

/** How many wrong join codes a host puts up with. Past either limit, it checks no code, right or wrong. */
export interface JoinCodeLimits {
  /** Defaults to 10 a minute. */
  readonly user?: CommandRateLimit;
  /** Of all users together. Defaults to 300 a minute. */
  readonly host?: CommandRateLimit;
}

/** What a host says of rooms, for all of its games. */
export interface RoomPolicy {
  /** The most members of any world. Without it or `servers()`, a room has 256 and a shared world no limit. */
  readonly slotsPerServer?: number;
  /** Defaults to `auto` for rooms, and to `singleton` for a shared world. */
  readonly matchmaking?: MatchmakingMode;
  /** Names each world that matchmaking makes. By default a singleton has its game's id, and a room a random one. */
  readonly createServerId?: () => string;
  readonly joinCodeLimits?: JoinCodeLimits;
  /**
   * A room that has been empty for this long is deleted, with its world, chat and feeds. By default none is. Shared worlds
   * never are.
   * @capability Delete old rooms, so that the store stops growing
   */
  readonly keepEmptyRoomsMs?: number;
}

/** What a game says of its rooms. A command runtime has a `topology` even if it names none. */
export interface GameRooms {
  readonly multiplayer?: MultiplayerConfig;
  readonly topology?: WorldTopology;
}

/** What the two come to. */
export interface RoomRules {
  /** False for a live game without `multiplayer`, whose worlds have no attributes and are in no directory. */
  readonly isListed: boolean;
  readonly topology: WorldTopology;
  readonly matchmaking: MatchmakingMode;
  /** The most worlds that may have members at once. */
  readonly maxServers: number;
  readonly slotsPerServer: number;
  readonly minPlayersToStart: number;
  /** Of a room whose maker does not say. */
  readonly visibility: SessionVisibility;
}

/** Throws if a host's room options are malformed. */
export function checkRoomPolicy({
  slotsPerServer,
  matchmaking,
  createServerId,
  joinCodeLimits = {},
  keepEmptyRoomsMs = 0,
}: RoomPolicy): void {
  checkNumber("keepEmptyRoomsMs", keepEmptyRoomsMs, 0);
  checkSlots(slotsPerServer ?? 1, "shared");
  checkChoice("matchmaking", matchmaking ?? "auto", ["auto", "singleton"]);
  if (createServerId !== undefined && typeof createServerId !== "function") {
    throw new TypeError("createServerId must be a function that gives a new id.");
  }
  checkOptions("joinCodeLimits", joinCodeLimits, ["user", "host"]);
  for (const [name, limit] of Object.entries(joinCodeLimits))
    if (limit) checkRateLimit(`joinCodeLimits.${name}`, limit);
}

/** What a live game or a command runtime says of rooms. */
export function roomsOf(game: GameRooms | (GameRooms & { readonly hydrate: unknown })): GameRooms {
  const { multiplayer, topology = "rooms" } = game;
  return "hydrate" in game ? { multiplayer, topology: topologyOf(multiplayer) ?? topology } : { multiplayer };
}

/** Joins a game's word to its host's. Where both give a size, the smaller holds. It throws if they cannot both hold. */
export function resolveRoomRules(game: GameRooms, policy: RoomPolicy): RoomRules {
  const { multiplayer } = game;
  const pool = multiplayer && "adapter" in multiplayer ? servers(multiplayer) : undefined;
  const adapter = adapterOf(multiplayer);
  const topology = topologyOf(multiplayer) ?? game.topology ?? "shared";
  const usualSlots = topology === "rooms" ? JG_MAX_MEMBERS_PER_SERVER : UNLIMITED_SLOTS;
  const gameSlots = pool?.slotsPerServer ?? policy.slotsPerServer ?? usualSlots;
  const slotsPerServer = Math.min(gameSlots, policy.slotsPerServer ?? gameSlots);
  const minPlayersToStart = pool?.minPlayersToStart ?? 1;
  checkSlots(slotsPerServer, topology);
  if (minPlayersToStart > slotsPerServer) {
    throw new RangeError(`The game waits for ${minPlayersToStart} players, but slotsPerServer is ${slotsPerServer}.`);
  }
  const isListed = game.topology !== undefined || !isOffline(multiplayer);
  return {
    isListed,
    topology,
    matchmaking: (isListed ? policy.matchmaking : undefined) ?? (topology === "rooms" ? "auto" : "singleton"),
    maxServers: pool?.maxServers ?? Infinity,
    slotsPerServer,
    minPlayersToStart,
    visibility: adapter && "topology" in adapter && adapter.topology === "private" ? "private" : "public",
  };
}

function checkSlots(slots: number, topology: WorldTopology): void {
  const checked = validateSlotsPerServer(slots, topology);
  if (!checked.ok) throw new RangeError(checked.reason);
}
