import { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter } from "../base/errors.js";
import { MAX_DELAY_MS, type Scheduler } from "../base/scheduler.js";
import { isOffline } from "../game/adapter.js";
import type { GameDefinition } from "../game/defineGame.js";
import { checkPersistence, type HostPersistence } from "../persist/records/hostPersistence.js";
import { memoryPersistence } from "../persist/records/memoryPersistence.js";
import type { WorldClaimant } from "../persist/worldStore.js";
import { notifyAll } from "./client/notifyAll.js";
import { createHost } from "./createHost.js";
import type { HostedWorldSession } from "./hostedWorldSession.js";
import type { HostObserver } from "./hostObserver.js";
import { hideUnknownCode, requireOk, UNKNOWN_CODE } from "./hostRefusal.js";
import { DEFAULT_STORE_TIMEOUT_MS, HOST_POLICY_KEYS, type HostPolicy } from "./hostSettings.js";
import type { Host } from "./hostTypes.js";
import { liveWorld } from "./liveWorld.js";
import type { Platform } from "./platform.js";
import { joinResultOf } from "./protocol/joinResult.js";
import type { JoinServerResult, MultiplayerRole } from "./protocol/protocol.js";
import type { WorldAddress } from "./roomKeeper.js";
import type { ServerListing, SessionListing } from "./rooms/listings.js";
import { listLiveWorld } from "./rooms/listLiveWorld.js";
import type { BrowseRequest } from "./rooms/lobby.js";
import type { RoomChoice } from "./rooms/roomEntry.js";
import { roomsOf } from "./rooms/roomRules.js";
import type { HostChangeEvent } from "./runtime/commandWorld.js";
import type { GameRuntime } from "./runtime/gameRuntime.js";
import { loadCommandWorld, taken } from "./runtime/loadCommandWorld.js";

/** The default of `tickMs`. */
export const DEFAULT_TICK_MS = 1000;

/** The world to open, and three things to pass on to its session. */
export interface SessionRequest extends WorldAddress {
  /** 128 secret bits, which count only if the world is new. */
  readonly seed: string;
  /** Reports to the host's `onError`, with the world's name. */
  readonly onError: ErrorReporter;
  /** This host, as the owner of the world in a store that several hosts share. */
  readonly claimant: WorldClaimant;
}

/** What both presets of the host take. */
export interface SharedHostOptions extends HostPolicy {
  /** Milliseconds between the ticks of command worlds. Defaults to 1,000. */
  readonly tickMs?: number;
  /** The wall clock, which is a command's `nowMs`. Defaults to `Date.now`. */
  readonly now?: () => number;
  /** Real time by default. */
  readonly scheduler?: Scheduler;
  /** For metrics and logs of your own. `createWorldGameServer` has them built in. */
  readonly observer?: HostObserver;
}

/** The keys of `SharedHostOptions`. */
export const SHARED_HOST_KEYS: readonly (keyof SharedHostOptions)[] = [
  "tickMs",
  "now",
  "scheduler",
  "observer",
  ...HOST_POLICY_KEYS,
];

type DescribedGame = GameDefinition | GameRuntime | null;
type Opened = HostedWorldSession | GameRuntime | null;

/** How a host gets its worlds. */
export interface WorldGameHostOptions extends SharedHostOptions {
  /**
   * Opens a live world's session, gives a command world's runtime, or gives null for an unknown game. It is called again
   * if the world was unloaded.
   */
  session(request: SessionRequest): Opened | Promise<Opened>;
  /**
   * A game's rules, for a client that names no world and so may need a room picked. Without this, the host opens the
   * session whose `serverId` is the `gameId` to read them.
   */
  gameOf?(gameId: string): DescribedGame | Promise<DescribedGame>;
  /** Where it keeps command worlds, and lists of rooms, chat, feeds and leaderboards. Defaults to memory. */
  readonly records?: HostPersistence;
}

/** A host of worlds of either kind. Its methods trust their caller; clients reach it through a router. */
export interface WorldGameHost extends Host {
  /**
   * Joins a user who has no connection, such as a bot. They stay until `leaveServer`, or for a grace period once the
   * world is loaded again. A refusal rejects, with its reason.
   */
  joinServer(request: RoomChoice & { userId: string; role?: MultiplayerRole }): Promise<JoinServerResult>;
  /** `joinServer` for the room that a code opens, or null if none has it. */
  joinByCode(request: { userId: string; gameId: string; code: string }): Promise<JoinServerResult | null>;
  /** A game's public rooms, loaded or not and at any host, the fullest first. It rejects if they cannot be listed. */
  browseServers(request: BrowseRequest): Promise<SessionListing[]>;
  /** `browseServers` without a filter. */
  listOpenServers(request: Omit<BrowseRequest, "filter">): Promise<ServerListing[]>;
  /** Hears of each change to a command world or to any feed, just after it. Gives a function that unsubscribes. */
  subscribe(listener: (event: HostChangeEvent) => void): () => void;
}

/** `createWorldGameHost` of `@jgengine/ws`, on any platform. */
export function createWorldGameHost(platform: Platform, options: WorldGameHostOptions): WorldGameHost {
  checkOptions("createWorldGameHost", options, ["session", "gameOf", "records", ...SHARED_HOST_KEYS]);
  const {
    session: open,
    gameOf,
    scheduler = platform.scheduler,
    now: wallClock = platform.wallClock,
    ...policy
  } = options;
  const { records = memoryPersistence(wallClock), onError = createConsoleReporter() } = options;
  const { storeTimeoutMs = DEFAULT_STORE_TIMEOUT_MS } = options;
  const { randomId } = platform;
  if (typeof open !== "function") throw new TypeError("createWorldGameHost needs a session function.");
  checkPersistence(records);
  const tickMs = checkNumber("tickMs", options.tickMs ?? DEFAULT_TICK_MS, 1, MAX_DELAY_MS);
  const listeners = new Set<(event: HostChangeEvent) => void>();
  // A listener may call the host, so it must not run in the middle of a change.
  const onChange = (event: HostChangeEvent): void => {
    if (listeners.size > 0) void Promise.resolve().then(() => notifyAll(listeners, event, onError));
  };
  const edges = { scheduler, randomId, wallClock, records, storeTimeoutMs };
  const host = createHost({
    ...policy,
    ...edges,
    onFeed: (serverId, action) => onChange({ type: "feed", serverId, action }),
    onError,
    describeGame:
      gameOf &&
      (async (gameId) => {
        const game = await gameOf(gameId);
        return game ? roomsOf(game) : null;
      }),
    async loadWorld(address, report, claimant) {
      const opened = await open({ ...address, seed: randomId(), onError: report, claimant });
      if (!opened) return null;
      if (!("hydrate" in opened)) {
        const world = liveWorld(opened, randomId());
        return isOffline(world.rooms.multiplayer) ? world : listLiveWorld(world, { ...address, records });
      }
      if (await namesAnotherGame(address)) throw taken(address.serverId);
      const runtime = { ...opened, gameId: address.gameId };
      return loadCommandWorld(address.serverId, claimant, { ...edges, runtime, tickMs, report, onChange });
    },
  });

  /** Command worlds share one set of ids, in which a game's own names its default world. */
  async function namesAnotherGame({ gameId, serverId }: WorldAddress): Promise<boolean> {
    if (serverId === gameId) return false;
    try {
      const other = await gameOf?.(serverId);
      return !!other && "hydrate" in other && other.gameId === serverId;
    } catch {
      // A lookup may throw for what is no game's id.
      return false;
    }
  }

  async function browseServers(request: BrowseRequest): Promise<SessionListing[]> {
    checkOptions("browseServers", request, ["gameId", "filter", "limit"]);
    return requireOk("Browsing", await host.browse(request)).listings;
  }

  return {
    ...host,
    async joinServer(request) {
      checkOptions("joinServer", request, ["userId", "gameId", "serverId", "code", "attributes", "role"]);
      return joinResultOf(request.userId, requireOk("The join", hideUnknownCode(await host.join(request))).seat);
    },
    async joinByCode(request) {
      checkOptions("joinByCode", request, ["userId", "gameId", "code"]);
      const joined = await host.join({ ...request, code: checkString("code", request.code) });
      if (!joined.ok && joined.reason === UNKNOWN_CODE.reason) return null;
      return joinResultOf(request.userId, requireOk("The join", joined).seat);
    },
    browseServers,
    async listOpenServers(request) {
      checkOptions("listOpenServers", request, ["gameId", "limit"]);
      return (await browseServers(request)).map(({ gameId: _gameId, ...listing }) => listing);
    },
    subscribe(listener) {
      const own = (event: HostChangeEvent): void => listener(event);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
  };
}
