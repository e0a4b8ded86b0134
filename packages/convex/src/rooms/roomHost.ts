import { type CommandRateLimit, DEFAULT_COMMAND_LIMITS } from "@jgengine/core/host";
import {
  checkNumber,
  checkOptions,
  checkRateLimit,
  checkRoomPolicy,
  checkWhole,
  indexRuntimes,
  type RoomRules,
  resolveRoomRules,
  roomsOf,
} from "@jgengine/core/internal";
import { createFeedWriteGate, type FeedWriteGate } from "@jgengine/core/multiplayer";
import { createGameRuntime, type GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import type { WorldTopology } from "@jgengine/core/runtime/hostPersistence";
import type { MatchmakingMode } from "@jgengine/core/runtime/hostPolicy";
import { authModeOf, isId, type JgAuthMode } from "../identity.js";
import { KEEP_ALIVE_MS } from "./roomWire.js";

/** The default time between two runs of a command world's `onTick`, in milliseconds. */
export const JG_RUNTIME_TICK_MS = 1000;
/** How many worlds one transaction of `tickActiveServers` ticks by default. It schedules another for the rest. */
export const DEFAULT_MAX_SERVERS_PER_TICK = 32;

/** Configures `createGameServerFunctions`. */
export interface GameServerOptions {
  /** Without it, any `gameId` is hosted as a world with no commands, which is all that a presence-only game needs. */
  readonly runtimes?: readonly GameRuntime[];
  /** Defaults to `required`. */
  readonly auth?: JgAuthMode;
  /** That of runtimes that name none, which is otherwise `rooms`. One that names another throws. */
  readonly topology?: WorldTopology;
  /** The most players in a world. Without it or `servers()`, a room has 256 and a shared world no limit. */
  readonly slotsPerServer?: number;
  /** Defaults to `auto` for rooms, and to `singleton` for a shared world. */
  readonly matchmaking?: MatchmakingMode;
  /** Whether anyone may join as a spectator. Defaults to false. */
  readonly spectators?: boolean;
  /** The feeds that players may write. Defaults to none. */
  readonly allowedFeedActions?: readonly string[];
  /** Of one member's commands and feed entries together. Defaults to 300 a second. */
  readonly commandLimit?: CommandRateLimit;
  /** How long a client may be silent before it is taken out of its world. Defaults to 3 minutes, and is at least 90 s. */
  readonly idleMs?: number;
  /** The length of a tick, from 100. Those under a second come in batches. Give `jgengineCronSpecs` the same. */
  readonly tickMs?: number;
  /** Defaults to `DEFAULT_MAX_SERVERS_PER_TICK`. */
  readonly maxServersPerTick?: number;
  /** The most worlds that joins may ever make, of all games together. Defaults to 100,000. */
  readonly maxWorlds?: number;
  /** Hears what game code throws. Defaults to `console.error`, which Convex logs. */
  onError?(error: unknown, source: string): void;
}

/** A game, and the rules of its rooms. */
export interface HostedGame {
  readonly runtime: GameRuntime;
  readonly rules: RoomRules;
}

/** A factory's options, checked and filled in. */
export interface RoomHost
  extends Required<
    Pick<
      GameServerOptions,
      "auth" | "spectators" | "commandLimit" | "idleMs" | "tickMs" | "maxServersPerTick" | "maxWorlds"
    >
  > {
  readonly feeds: FeedWriteGate;
  gameOf(gameId: string): HostedGame | undefined;
  /** Whether a runtime was given for this id. */
  declares(gameId: string): boolean;
  report(error: unknown, source: string, world: { gameId: string; serverId: string }): void;
}

const OPTIONS: readonly (keyof GameServerOptions)[] = [
  "runtimes",
  "auth",
  "topology",
  "slotsPerServer",
  "matchmaking",
  "spectators",
  "allowedFeedActions",
  "commandLimit",
  "idleMs",
  "tickMs",
  "maxServersPerTick",
  "maxWorlds",
  "onError",
];

export function createRoomHost(options: GameServerOptions): RoomHost {
  checkOptions("createGameServerFunctions", options, OPTIONS);
  checkRoomPolicy(options);
  const { runtimes, topology, onError = (error, source) => console.error(`${source}:`, error) } = options;
  function hosted(runtime: GameRuntime): HostedGame {
    const rules = resolveRoomRules(roomsOf({ ...runtime, topology: runtime.topology ?? topology }), options);
    if (topology === undefined || topology === rules.topology) return { runtime, rules };
    const name = JSON.stringify(runtime.gameId);
    throw new TypeError(`topology is "${topology}", but the game ${name} says "${rules.topology}". Drop one.`);
  }
  const ruleless = (gameId: string): HostedGame =>
    hosted(createGameRuntime({ gameId, topology, save: "none", commands: {} }));
  const games = new Map([...indexRuntimes(runtimes ?? [])].map(([gameId, runtime]) => [gameId, hosted(runtime)]));
  if (!runtimes) ruleless("any");
  return {
    auth: authModeOf(options.auth),
    spectators: options.spectators ?? false,
    commandLimit: checkRateLimit("commandLimit", options.commandLimit ?? DEFAULT_COMMAND_LIMITS.runCommand),
    idleMs: checkNumber("idleMs", options.idleMs ?? 3 * KEEP_ALIVE_MS, 1.5 * KEEP_ALIVE_MS),
    tickMs: checkNumber("tickMs", options.tickMs ?? JG_RUNTIME_TICK_MS, 100),
    maxServersPerTick: checkWhole("maxServersPerTick", options.maxServersPerTick ?? DEFAULT_MAX_SERVERS_PER_TICK, 1),
    maxWorlds: checkNumber("maxWorlds", options.maxWorlds ?? 100_000, 1),
    feeds: createFeedWriteGate(options.allowedFeedActions),
    gameOf: (gameId) => (runtimes || !isId(gameId) ? games.get(gameId) : ruleless(gameId)),
    declares: (gameId) => games.has(gameId),
    report: (error, source, { gameId, serverId }) =>
      onError(error, `${source} in world ${JSON.stringify(serverId)} of game ${JSON.stringify(gameId)}`),
  };
}
