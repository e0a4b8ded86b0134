import type { GameContextContent, GameDefinition } from "@jgengine/core";
import type { DrainOptions, HostPolicy } from "@jgengine/core/host";
import {
  checkNumber,
  checkOptions,
  DEFAULT_STORE_TIMEOUT_MS,
  HOST_POLICY_KEYS,
  MAX_DELAY_MS,
} from "@jgengine/core/internal";
import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createWorldGameHost, type WorldGameHost } from "@jgengine/ws";
import { type GameWsServer, SOCKET_OPTIONS, type SocketOptions, serveSockets } from "./createGameWsServer.js";
import { inTime } from "./inTime.js";
import { memoryWorldPersistence } from "./memoryWorldPersistence.js";
import type { RequestHandler } from "./monitoring/monitorRoutes.js";
import type { Readiness } from "./monitoring/readiness.js";
import { type MonitoringOptions, ServerMonitor } from "./monitoring/serverMonitor.js";
import { timeWrites } from "./monitoring/timeWrites.js";
import { createRecordings, type RecordingFolderOptions } from "./recording/createRecordings.js";

/** A game that a server hosts. */
export interface HostedGameDefinition {
  readonly game: GameDefinition;
  /** Lookups that take the place of the game's own. */
  readonly content?: GameContextContent;
  /** Starts a new world's `ctx.rng`. Without it, each world draws a secret one. */
  readonly seed?: string | number;
}

/** A live game, a command world's rules, or neither. */
export type ResolvedGame = HostedGameDefinition | { readonly runtime: GameRuntime } | null;

/** What a server hosts, where it saves, and how it is reached. */
export interface WorldGameServerOptions extends SocketOptions, HostPolicy, MonitoringOptions {
  /**
   * Called at each load of a world, and with `gameId` as both ids to learn of a game's rooms. Null refuses the join as
   * `unknown-game`. Both ids are the client's own text.
   */
  resolveGame(gameId: string, serverId: string): ResolvedGame | Promise<ResolvedGame>;
  /** Milliseconds between the ticks of command worlds. Defaults to 1,000. */
  readonly tickMs?: number;
  /** Without it, worlds last only as long as the process, and the server warns of that. */
  readonly persistence?: WorldPersistence;
  /** How soon changes that nobody waits for are stored. Defaults to the game's `save.auto`, or 1,000. */
  readonly saveIntervalMs?: number;
  /**
   * A folder in which to record each world from its load, for `replayRecording`. Recordings hold the worlds' secrets.
   * @capability Record worlds, to replay their bugs
   */
  readonly recordTo?: string | RecordingFolderOptions;
}

/** One process's authoritative worlds, and the WebSocket server in front of them. */
export interface WorldGameServer {
  readonly host: WorldGameHost;
  readonly ws: GameWsServer;
  /** Opens the store, listens, and steps worlds in real time. It rejects if the store or the port is taken. */
  start(): Promise<void>;
  /** Throws if the server is not listening yet. */
  port(): number;
  /** Steps every loaded world by hand. */
  tick(seconds: number): void;
  /** Stops stepping worlds until the next `start`. Clients stay, and their commands still run. */
  stop(): void;
  /** Resolves once every world is stored. */
  flush(): Promise<void>;
  /**
   * Saves every world, releases its lease and sends its clients to other hosts. The port stays open, to send latecomers
   * on as well, until `close`.
   * @capability Hand worlds over before a deploy
   */
  drain(options?: DrainOptions): Promise<void>;
  /** Drains, then closes the port and the store. Clients reconnect by themselves, here or at another of their URLs. */
  close(): Promise<void>;
  /**
   * Serves `/healthz`, `/readyz`, `/metrics` and `/status` on a `server` of your own. With `port`, that is done for you.
   * @capability Serve health checks from Express or my own HTTP server
   */
  readonly handleRequest: RequestHandler;
  /** What `/readyz` says. It waits two seconds at most for the store. */
  readiness(): Promise<Readiness>;
  /** What `/metrics` says, in Prometheus's text format. It needs no `monitorToken`. */
  metrics(): Promise<string>;
}

const OPTIONS = [
  "resolveGame",
  "persistence",
  "saveIntervalMs",
  "tickMs",
  "recordTo",
  "monitorToken",
  "logger",
  ...SOCKET_OPTIONS,
  ...HOST_POLICY_KEYS,
];

/**
 * Makes a server. Each world is loaded on its first join, and unloaded when it is empty and saved.
 * @capability Host a game
 */
export function createWorldGameServer(options: WorldGameServerOptions): WorldGameServer {
  checkOptions("createWorldGameServer", options, OPTIONS);
  const { resolveGame, persistence = memoryWorldPersistence(), saveIntervalMs } = options;
  const { storeTimeoutMs = DEFAULT_STORE_TIMEOUT_MS } = options;
  if (typeof resolveGame !== "function") throw new TypeError("createWorldGameServer needs a resolveGame function.");
  if (typeof persistence?.store !== "function") {
    throw new TypeError("persistence needs a store({ gameId, serverId }) function, as fileWorldPersistence(dir) has.");
  }
  checkNumber("saveIntervalMs", saveIntervalMs ?? 0, 0, MAX_DELAY_MS);
  const recordings = options.recordTo === undefined ? undefined : createRecordings(options.recordTo);
  const monitor: ServerMonitor = new ServerMonitor(options, {
    read: () => ({ ...host.census(), connections: ws.connectionCount() }),
    checkStore: async () => persistence.check?.(),
    storeTimeoutMs,
  });

  const host = createWorldGameHost({
    ...pick(options, HOST_POLICY_KEYS),
    onError: monitor.onError,
    observer: monitor,
    records: persistence.records,
    tickMs: options.tickMs,
    async gameOf(gameId) {
      const hosted = await resolveGame(gameId, gameId);
      if (!hosted) return null;
      return "runtime" in hosted ? checkRuntime(hosted, persistence) : checkHosted(hosted).game;
    },
    async session({ gameId, serverId, seed: secretSeed, onError, claimant }) {
      const hosted = await resolveGame(gameId, serverId);
      if (!hosted) return null;
      if ("runtime" in hosted) return checkRuntime(hosted, persistence);
      const { game: definition, content, seed = secretSeed } = checkHosted(hosted);
      const store = timeWrites(persistence.store({ gameId, serverId }), monitor.metrics);
      const given = { definition, content, seed, store, saveIntervalMs, onError, claimant };
      const session = await createHostedWorldSessionAsync(given);
      recordings?.record(session, { gameId, serverId, onError });
      return session;
    },
  });
  const ws = serveSockets({ ...pick(options, SOCKET_OPTIONS), host, onError: monitor.onError }, monitor);
  let opening: Promise<void> | undefined;
  let closing: Promise<void> | undefined;
  let running = false;

  const waitFor = (problem: string, work: () => Promise<void>): Promise<void> =>
    inTime(`${problem} within storeTimeoutMs`, storeTimeoutMs, work);
  const callStore = (method: "open" | "close"): Promise<void> =>
    waitFor(`The store did not ${method}`, async () => persistence[method]?.());

  async function open(): Promise<void> {
    if (recordings) await waitFor("The folder of recordings did not open", recordings.open);
    await callStore("open");
    try {
      await ws.start();
    } catch (error) {
      await callStore("close");
      throw error;
    }
    monitor.start();
    if (!options.persistence) monitor.log.write("no-persistence");
  }

  function drain(drainOptions?: DrainOptions): Promise<void> {
    const wasDraining = host.census().isDraining;
    const drained = host.drain(drainOptions);
    if (!wasDraining && host.census().isDraining) monitor.log.write("server-draining", drainOptions);
    return drained;
  }

  async function close(): Promise<void> {
    await opening?.catch(() => {});
    try {
      await drain();
    } finally {
      await ws.close();
      monitor.stop();
      await callStore("close");
      if (recordings) await waitFor("The recordings were not written", recordings.idle);
    }
  }

  return {
    host,
    ws,
    async start() {
      if (closing) throw new Error("This server is closed. Make a new one.");
      running = true;
      opening ??= open().catch((error) => {
        opening = undefined;
        throw error;
      });
      await opening;
      if (running) host.start();
    },
    port: ws.port,
    tick: host.tick,
    stop() {
      running = false;
      host.stop();
    },
    flush: host.flush,
    drain,
    handleRequest: monitor.handleRequest,
    readiness: monitor.readiness,
    metrics: () => monitor.metrics.text(),
    close() {
      closing ??= close();
      return closing;
    },
  };
}

function checkHosted(hosted: HostedGameDefinition): HostedGameDefinition {
  checkOptions("What resolveGame gives", hosted, ["game", "content", "seed"]);
  return hosted;
}

function checkRuntime(hosted: { readonly runtime: GameRuntime }, persistence: WorldPersistence): GameRuntime {
  checkOptions("What resolveGame gives", hosted, ["runtime"]);
  if (typeof hosted.runtime?.hydrate !== "function") throw new TypeError("Make the runtime with createGameRuntime.");
  if (!persistence.records) throw new TypeError("A command world is kept in persistence.records, and there is none.");
  return hosted.runtime;
}

function pick<T extends object, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> {
  return Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<T, K>;
}
