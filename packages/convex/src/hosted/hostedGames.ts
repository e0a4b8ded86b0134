import { defineGame, type GameDefinition } from "@jgengine/core";
import { DEFAULT_GRACE_MS } from "@jgengine/core/host";
import {
  checkNumber,
  checkOptions,
  checkWhole,
  type RoomRules,
  resolveRoomRules,
  type StatelessRules,
} from "@jgengine/core/internal";
import { isPresenceOnly } from "@jgengine/core/runtime/adapter";
import { authModeOf, isId, type JgAuthMode } from "../identity.js";
import { escapeText } from "../storage/escapeText.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";

/** The default time between two batches of a live world's steps, in milliseconds. */
export const JG_HOSTED_TICK_MS = 1000;

/** One game that the hosted functions serve. */
export interface HostedGameConfig {
  readonly definition: GameDefinition;
  /** Lookups that take the place of the definition's own. */
  readonly content?: StatelessRules["content"];
  /** Starts `ctx.rng` in each new world. Defaults to a secret. */
  readonly seed?: string | number;
}

/** The games to serve, to whom, and at what pace. */
export interface HostedGameServerOptions {
  /** By `gameId`. */
  readonly games: Readonly<Record<string, HostedGameConfig>>;
  readonly auth?: JgAuthMode;
  /** Whether a user may join a world. By default anyone whom `auth` admits may join any. */
  authorize?(
    ctx: JGMutationCtx,
    join: { gameId: string; serverId: string; userId: string },
  ): boolean | Promise<boolean>;
  /** From 50 to 60,000. Defaults to `JG_HOSTED_TICK_MS`. */
  readonly tickMs?: number;
  /** Steps in a second, for a game without `simulation.hz`. Defaults to 30. */
  readonly tickHz?: number;
  /** The most steps that one call takes. Any more time is lost. Defaults to those of `tickMs` and a second more. */
  readonly maxStepsPerCall?: number;
  /** A member who makes no call for this long is dropped. Clients call three times as often. Defaults to 15 s. */
  readonly graceMs?: number;
  /** The most worlds that joins may make for one game. Defaults to 1,000. */
  readonly maxWorlds?: number;
  /** Hears of each command, hook or system that throws, and each world that breaks. Defaults to the console. */
  readonly onError?: (error: unknown, source: string) => void;
}

/** A game with all of its options checked and filled in. */
export interface HostedGame {
  readonly gameId: string;
  readonly rules: StatelessRules & Required<Pick<StatelessRules, "onError">>;
  readonly rooms: RoomRules;
  readonly tickMs: number;
  readonly maxWorlds: number;
}

const OPTIONS = [
  "games",
  "auth",
  "authorize",
  "tickMs",
  "tickHz",
  "maxStepsPerCall",
  "graceMs",
  "maxWorlds",
  "onError",
];
/** Each member's view is computed again after each batch, and one call may have to drop them all. */
const MAX_MEMBERS = 256;

/** Checks the factory's options, and gives its games by escaped id. */
export function resolveGames(options: HostedGameServerOptions): { auth: JgAuthMode; games: Map<string, HostedGame> } {
  checkOptions("createHostedGameServerFunctions", options, OPTIONS);
  for (const name of ["authorize", "onError"] as const) {
    if (!["undefined", "function"].includes(typeof options[name])) throw new TypeError(`${name} must be a function.`);
  }
  const configs = Object.entries(options.games ?? {});
  if (configs.length === 0) throw new TypeError("games must name a game, as in { coins: { definition: game } }.");
  const games = new Map(configs.map(([gameId, config]) => [escapeText(gameId), resolveGame(gameId, config, options)]));
  return { auth: authModeOf(options.auth), games };
}

function resolveGame(gameId: string, config: HostedGameConfig, options: HostedGameServerOptions): HostedGame {
  const label = `games[${JSON.stringify(gameId)}]`;
  checkOptions(label, config, ["definition", "content", "seed"]);
  if (!isId(gameId)) throw new RangeError(`The key of ${label} is empty or too long to be a game's id.`);
  if (!config.definition) throw new TypeError(`${label} needs a definition, from defineGame.`);
  const definition = defineGame(config.definition);
  if (isPresenceOnly(definition.multiplayer)) {
    throw new TypeError(`${label} shares presence only. For one world for all, use convex({ authority: "server" }).`);
  }
  const rooms = resolveRoomRules({ multiplayer: definition.multiplayer }, { slotsPerServer: MAX_MEMBERS });
  if (rooms.visibility === "private") {
    throw new TypeError(
      `${label} has the topology "private", but live worlds on Convex have no join codes. Use authorize.`,
    );
  }
  const tickMs = checkNumber("tickMs", options.tickMs ?? JG_HOSTED_TICK_MS, 50, 60_000);
  const tickHz = checkNumber("tickHz", options.tickHz ?? 30, 0.001, 1000);
  const hz = typeof definition.simulation.hz === "number" ? definition.simulation.hz : tickHz;
  const usualSteps = Math.ceil((tickMs * hz) / 1000);
  const rules = {
    ...config,
    definition,
    hz,
    maxSteps: checkWhole("maxStepsPerCall", options.maxStepsPerCall ?? usualSteps + Math.ceil(hz), usualSteps),
    graceMs: checkNumber("graceMs", options.graceMs ?? DEFAULT_GRACE_MS, 1000, 3_600_000),
    minPlayersToStart: rooms.minPlayersToStart,
    onError:
      options.onError ?? ((error: unknown, source: string) => console.error(`${gameId}: ${source} failed.`, error)),
  };
  return { gameId, rules, rooms, tickMs, maxWorlds: checkNumber("maxWorlds", options.maxWorlds ?? 1000, 1) };
}
