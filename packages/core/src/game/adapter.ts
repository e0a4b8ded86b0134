import { checkChoice, checkOptions, checkString, checkWhole } from "../base/checkOptions.js";
import type { WorldTopology } from "../persist/records/hostRecords.js";
import { UNLIMITED_SLOTS, validateSlotsPerServer } from "./roomCapacity.js";

/** Who simulates: the host for everyone, or each client for itself, sharing only presence, chat and feeds. */
export type MultiplayerAuthority = "server" | "client";

/** One world for everyone, rooms that strangers are matched into, or rooms that only a code opens. */
export type MultiplayerTopology = "shared" | "lobbies" | "private";

/** What every networked adapter takes. */
export interface AdapterOptions {
  /** Defaults to `shared` for a live game, and to `lobbies` for a command runtime. */
  topology?: MultiplayerTopology;
  /** Defaults to `client`, which shares presence only. */
  authority?: MultiplayerAuthority;
}

/** How a game's clients reach its host. It is plain data, and opens nothing. */
export type MultiplayerAdapterConfig =
  | ({ kind: "convex" } & AdapterOptions)
  | ({ kind: "ws"; url?: string } & AdapterOptions)
  | ({ kind: "socketio"; url?: string } & AdapterOptions)
  | ({ kind: "p2p"; room?: string } & AdapterOptions)
  | ({ kind: "lan"; port?: number; path?: string } & AdapterOptions)
  | { kind: "offline" };

/** What `servers` takes. Rooms must say how many there may be, and how large. */
export type ServersPoolConfig = { minPlayersToStart?: number; adapter: MultiplayerAdapterConfig } & (
  | { topology: "shared"; maxServers?: number; slotsPerServer?: number }
  | { topology?: "rooms"; maxServers: number; slotsPerServer: number }
);

/** An adapter, with the number and size of the game's worlds. */
export interface ServersPool {
  topology: WorldTopology;
  maxServers: number;
  slotsPerServer: number;
  /** A room takes no steps until it has this many members. */
  minPlayersToStart?: number;
  adapter: MultiplayerAdapterConfig;
}

/** What a game's `multiplayer` takes: an adapter, or a pool from `servers`. */
export type MultiplayerConfig = MultiplayerAdapterConfig | ServersPool;

type AdapterKind = MultiplayerAdapterConfig["kind"];

const COMMON = ["topology", "authority"];
const FIELDS: Record<AdapterKind, readonly string[]> = {
  convex: COMMON,
  ws: [...COMMON, "url"],
  socketio: [...COMMON, "url"],
  p2p: [...COMMON, "room"],
  lan: [...COMMON, "port", "path"],
  offline: [],
};

/**
 * Play over a WebSocket. Give `authority: "server"` for one authoritative world; without it only presence is shared.
 * @capability Say how a game's clients reach its host
 */
export function ws(config: AdapterOptions & { url?: string } = {}): MultiplayerAdapterConfig {
  return createAdapter("ws", "ws", config);
}

/** `ws` for a game whose clients each simulate alone, and share only presence, chat and feeds. */
export function wsPresence(config: { topology?: MultiplayerTopology; url?: string } = {}): MultiplayerAdapterConfig {
  checkOptions("wsPresence", config, ["topology", "url"]);
  return createAdapter("wsPresence", "ws", { ...config, authority: "client" });
}

/** Play through a socket.io server. */
export function socketIo(config: AdapterOptions & { url?: string } = {}): MultiplayerAdapterConfig {
  return createAdapter("socketIo", "socketio", config);
}

/** Play through a Convex deployment. */
export function convex(config: AdapterOptions = {}): MultiplayerAdapterConfig {
  return createAdapter("convex", "convex", config);
}

/** `convex` for a game whose clients each simulate alone, and share only presence, chat and feeds. */
export function convexPresence(config: { topology?: MultiplayerTopology } = {}): MultiplayerAdapterConfig {
  checkOptions("convexPresence", config, ["topology"]);
  return createAdapter("convexPresence", "convex", { ...config, authority: "client" });
}

/** One browser hosts, and the others join it over WebRTC by the code `room`. */
export function p2p(config: AdapterOptions & { room?: string } = {}): MultiplayerAdapterConfig {
  return createAdapter("p2p", "p2p", config);
}

/** A WebSocket to the machine that served the page. */
export function lan(config: AdapterOptions & { port?: number; path?: string } = {}): MultiplayerAdapterConfig {
  return createAdapter("lan", "lan", config);
}

/** `ws` with the address of a Fly.io app: `wss://<app>.fly.dev<path>`, where `path` defaults to `/ws`. */
export function fly(config: AdapterOptions & { app: string; path?: string }): MultiplayerAdapterConfig {
  checkOptions("fly", config, [...COMMON, "app", "path"]);
  const { app, path = "/ws", ...rest } = config;
  if (!/^[a-z\d]([a-z\d-]*[a-z\d])?$/i.test(checkString("fly's app", app))) {
    throw new TypeError(`fly's app must be the app's bare name, such as "my-game", not ${JSON.stringify(app)}.`);
  }
  checkPath("fly", path);
  return createAdapter("fly", "ws", { ...rest, url: `wss://${app}.fly.dev${path}` });
}

/** No adapter, said aloud: the same as leaving `multiplayer` out. */
export function offline(): MultiplayerAdapterConfig {
  return { kind: "offline" };
}

/**
 * Gives a game rooms of a fixed size, or with `topology: "shared"` one world, by default without a limit.
 * @capability Split players into rooms
 */
export function servers(config: ServersPoolConfig): ServersPool {
  checkOptions("servers", config, ["topology", "maxServers", "slotsPerServer", "minPlayersToStart", "adapter"]);
  const pool =
    config.topology === "shared"
      ? { ...config, maxServers: config.maxServers ?? 1, slotsPerServer: config.slotsPerServer ?? UNLIMITED_SLOTS }
      : { ...config, topology: config.topology ?? "rooms" };
  const { topology, slotsPerServer, minPlayersToStart = 1, adapter } = pool;
  checkChoice("servers' topology", topology, ["rooms", "shared"]);
  checkWhole("servers' maxServers", pool.maxServers, 1);
  const slots = validateSlotsPerServer(slotsPerServer, topology);
  if (!slots.ok) throw new RangeError(slots.reason);
  const mostPlayers = slotsPerServer < UNLIMITED_SLOTS ? slotsPerServer : Infinity;
  checkWhole("servers' minPlayersToStart", minPlayersToStart, 1, mostPlayers);
  checkAdapter("servers' adapter", adapter);
  if (adapter.kind === "offline") throw new TypeError("servers needs a networked adapter such as ws(), not offline().");
  if (adapter.topology !== undefined && (adapter.topology === "shared") !== (topology === "shared")) {
    throw new TypeError(`servers has the topology "${topology}", but its adapter has "${adapter.topology}". Drop one.`);
  }
  return pool;
}

/** Throws unless `multiplayer` is a sound adapter or pool. */
export function checkMultiplayer(multiplayer: MultiplayerConfig): void {
  if (isObject(multiplayer) && "adapter" in multiplayer) servers(multiplayer);
  else checkAdapter("multiplayer", multiplayer);
}

/** The topology of a game's worlds, if its `multiplayer` names one. */
export function topologyOf(multiplayer: MultiplayerConfig | undefined): WorldTopology | undefined {
  if (multiplayer && "adapter" in multiplayer) return multiplayer.topology ?? "rooms";
  const topology = multiplayer?.kind === "offline" ? undefined : multiplayer?.topology;
  return topology && (topology === "shared" ? "shared" : "rooms");
}

/** The adapter of a game's `multiplayer`, be that an adapter or a pool. Null for anything else. */
export function adapterOf(multiplayer: unknown): MultiplayerAdapterConfig | null {
  const adapter = isObject(multiplayer) && "adapter" in multiplayer ? multiplayer.adapter : multiplayer;
  return isAdapter(adapter) ? adapter : null;
}

/** The `kind` of that adapter, or null. */
export function multiplayerAdapterKind(multiplayer: unknown): string | null {
  return adapterOf(multiplayer)?.kind ?? null;
}

/** Who simulates. Null without an adapter or with `offline()`, and `client` where an adapter does not say. */
export function resolveAuthority(multiplayer: unknown): MultiplayerAuthority | null {
  const adapter = adapterOf(multiplayer);
  return adapter === null || adapter.kind === "offline" ? null : (adapter.authority ?? "client");
}

/** Whether there is no adapter, or `offline()`. */
export function isOffline(multiplayer: unknown): boolean {
  return resolveAuthority(multiplayer) === null;
}

/** Whether each client simulates alone, and shares only presence, chat and feeds. */
export function isPresenceOnly(multiplayer: unknown): boolean {
  return resolveAuthority(multiplayer) === "client";
}

/** Whether the adapter has `authority: "server"`. */
export function isServerAuthoritative(multiplayer: unknown): boolean {
  return resolveAuthority(multiplayer) === "server";
}

function createAdapter(owner: string, kind: AdapterKind, config: object): MultiplayerAdapterConfig {
  checkOptions(owner, config, FIELDS[kind]);
  const adapter = { kind, ...config };
  checkAdapter(owner, adapter);
  return adapter;
}

function checkAdapter(owner: string, adapter: unknown): asserts adapter is MultiplayerAdapterConfig {
  if (!isAdapter(adapter)) {
    const found = typeof adapter === "function" ? "a function: call it" : JSON.stringify(adapter);
    throw new TypeError(`${owner} must come from @jgengine/core/runtime/adapter, as ws() does, not ${found}.`);
  }
  checkOptions(owner, adapter, ["kind", ...FIELDS[adapter.kind]]);
  const { topology = "shared", authority = "client", url, room, port, path }: Record<string, unknown> = { ...adapter };
  checkChoice(`${owner}'s topology`, topology, ["shared", "lobbies", "private"]);
  checkChoice(`${owner}'s authority`, authority, ["server", "client"]);
  for (const [name, text] of Object.entries({ url, room })) {
    if (text !== undefined && checkString(`${owner}'s ${name}`, text).trim() === "") {
      throw new TypeError(`${owner}'s ${name} must not be blank.`);
    }
  }
  if (port !== undefined) checkWhole(`${owner}'s port`, port, 1, 65535);
  if (path !== undefined) checkPath(owner, path);
}

function checkPath(owner: string, path: unknown): void {
  if (checkString(`${owner}'s path`, path).startsWith("/")) return;
  throw new TypeError(`${owner}'s path must start with "/", unlike ${JSON.stringify(path)}.`);
}

function isAdapter(value: unknown): value is MultiplayerAdapterConfig {
  return isObject(value) && "kind" in value && typeof value.kind === "string" && Object.hasOwn(FIELDS, value.kind);
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
