import { checkFlag, checkNumber, checkString } from "../base/checkOptions.js";
import type { ErrorReporter } from "../base/errors.js";
import { MAX_DELAY_MS } from "../base/scheduler.js";
import { type CommandRateLimit, checkRateLimit } from "./rateWindow.js";
import { checkRoomPolicy, type RoomPolicy } from "./rooms/roomRules.js";
import { SOCIAL_POLICY_KEYS, type SocialPolicy } from "./social/socialRules.js";

/** How long a player whose connection dropped stays in a world, in milliseconds. */
export const DEFAULT_GRACE_MS = 15_000;
/** How long a host waits for a store, in milliseconds. */
export const DEFAULT_STORE_TIMEOUT_MS = 10_000;
/** How fast a host makes new worlds. */
export const DEFAULT_CREATION_LIMIT: CommandRateLimit = { count: 100, perMs: 60_000 };

/** The rules that a host keeps for all of its worlds. */
export interface HostPolicy extends RoomPolicy, SocialPolicy {
  /** Defaults to 15,000. */
  readonly graceMs?: number;
  /** Steps per second for games without `simulation.hz`. Defaults to 30. */
  readonly tickHz?: number;
  /** The most worlds that may be loaded at once. Defaults to 1,000. */
  readonly maxWorlds?: number;
  /** How fast worlds that were never saved may be made, games' default ones aside. Defaults to 100 a minute. */
  readonly worldCreationLimit?: CommandRateLimit;
  /**
   * Lets clients join only to watch. Defaults to false.
   * @capability Let people watch
   */
  readonly spectators?: boolean;
  /**
   * The `ws:` or `wss:` URL of this very host. Hosts that share its store send clients there for the worlds it owns.
   * @capability Share worlds among several hosts
   */
  readonly publicUrl?: string;
  /** How long a load or a save may take, retries included, and so a command while the store is down. Defaults to 10,000. */
  readonly storeTimeoutMs?: number;
  /** Hears of each failure in a game, a store or the host. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** The keys of `HostPolicy`. */
export const HOST_POLICY_KEYS: readonly (keyof HostPolicy)[] = [
  "graceMs",
  "tickHz",
  "maxWorlds",
  "worldCreationLimit",
  "spectators",
  "publicUrl",
  "storeTimeoutMs",
  "onError",
  ...SOCIAL_POLICY_KEYS,
  "slotsPerServer",
  "matchmaking",
  "createServerId",
  "joinCodeLimits",
  "keepEmptyRoomsMs",
];

/** The host's own part of a policy, with its defaults filled in. */
type HostSettings = Pick<HostPolicy, "publicUrl"> &
  Required<
    Pick<HostPolicy, "graceMs" | "tickHz" | "maxWorlds" | "worldCreationLimit" | "spectators" | "storeTimeoutMs">
  >;

/** Throws if the host's part of a policy, or that of its rooms, is malformed. */
export function resolveHostSettings(policy: HostPolicy): HostSettings {
  checkRoomPolicy(policy);
  return {
    graceMs: checkNumber("graceMs", policy.graceMs ?? DEFAULT_GRACE_MS, 0, MAX_DELAY_MS),
    tickHz: checkNumber("tickHz", policy.tickHz ?? 30, 0.001, 1000),
    maxWorlds: checkNumber("maxWorlds", policy.maxWorlds ?? 1000, 1),
    worldCreationLimit: checkRateLimit("worldCreationLimit", policy.worldCreationLimit ?? DEFAULT_CREATION_LIMIT),
    spectators: checkFlag("spectators", policy.spectators),
    publicUrl: checkHostUrl("publicUrl", policy.publicUrl),
    storeTimeoutMs: checkNumber("storeTimeoutMs", policy.storeTimeoutMs ?? DEFAULT_STORE_TIMEOUT_MS, 1, MAX_DELAY_MS),
  };
}

/** Gives `url` if it is left out or can be a host's, and throws with its name otherwise. */
export function checkHostUrl(name: string, url: string | undefined): string | undefined {
  if (url === undefined || /^wss?:\/\/[^\s/?#]+[^\s#]*$/i.test(checkString(name, url))) return url;
  throw new TypeError(`${name} must be like "ws://host:port" or "wss://host/ws", not ${JSON.stringify(url)}.`);
}
