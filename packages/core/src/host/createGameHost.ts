import { checkOptions } from "../base/checkOptions.js";
import type { HostPersistence } from "../persist/records/hostPersistence.js";
import {
  createWorldGameHost,
  DEFAULT_TICK_MS,
  SHARED_HOST_KEYS,
  type SharedHostOptions,
  type WorldGameHost,
} from "./createWorldGameHost.js";
import type { Platform } from "./platform.js";
import { resolveRoomRules, roomsOf } from "./rooms/roomRules.js";
import { createGameRuntime, type GameRuntime } from "./runtime/gameRuntime.js";

/** The command worlds that a host serves, and where it keeps them. */
export interface GameHostOptions extends SharedHostOptions {
  /** Without it, any `gameId` is hosted as a world with no commands, which is all that a presence-only game needs. */
  readonly runtimes?: readonly GameRuntime[];
  readonly persistence: HostPersistence;
}

/** A host of command worlds. */
export interface GameHost extends WorldGameHost {
  /** Ticks every loaded world once, by `tickMs`, and resolves when that is stored. */
  tickOnce(): Promise<void>;
  /**
   * Stops the ticks, stores all that has changed, and unloads the worlds that no client is connected to, so that another
   * host can have them. It can be started again.
   */
  stop(): Promise<void>;
  /** Another name for `flush`. */
  flushAll(): Promise<void>;
  /** Drains the host, and closes its persistence unless another open host has the same one. */
  close(): Promise<void>;
}

/** The hosts that use each persistence, and have not closed. */
const usersOf = new WeakMap<HostPersistence, Set<WorldGameHost>>();

/** `createGameHost` of `@jgengine/ws`, on any platform. */
export function createGameHost(platform: Platform, options: GameHostOptions): GameHost {
  checkOptions("createGameHost", options, ["runtimes", "persistence", ...SHARED_HOST_KEYS]);
  const { runtimes, persistence: records, ...shared } = options;
  if (typeof records !== "object" || records === null)
    throw new TypeError("createGameHost needs a persistence, such as memoryPersistence() or filePersistence(dir).");
  const byId = runtimes && indexRuntimes(runtimes);
  for (const runtime of runtimes ?? []) resolveRoomRules(roomsOf(runtime), options);
  const ruleless = createGameRuntime({ gameId: "", save: "none", commands: {} });
  const gameOf = (gameId: string): GameRuntime | null => (byId ? (byId.get(gameId) ?? null) : ruleless);
  const host: WorldGameHost = createWorldGameHost(platform, {
    ...shared,
    records,
    gameOf,
    async session({ gameId, serverId }) {
      for (const other of users) if (other !== host) await other.unloadUnattended({ gameId, serverId });
      return gameOf(gameId);
    },
  });
  const users = usersOf.get(records) ?? new Set();
  usersOf.set(records, users.add(host));
  let starts = 0;

  async function stop(): Promise<void> {
    const startsBefore = starts;
    host.stop();
    await host.flush();
    if (starts !== startsBefore) return;
    await host.unloadUnattended();
    // A store that is opened and has no claims is held whole, until it is closed. Its next call opens it again.
    if (records.open && !records.claim && [...users].every((user) => user.worlds().length === 0))
      await records.close?.();
  }

  return {
    ...host,
    tickOnce() {
      host.tick((options.tickMs ?? DEFAULT_TICK_MS) / 1000);
      return host.flush();
    },
    start() {
      starts++;
      host.start();
    },
    stop() {
      const stopped = stop();
      // A caller need not wait, and `onError` has heard of a failed save.
      stopped.catch(() => {});
      return stopped;
    },
    flushAll: host.flush,
    close: () => host.close().finally(() => users.delete(host) && users.size === 0 && records.close?.()),
  };
}

/** Runtimes by their `gameId`. It throws if one is no runtime, or if two have the same. */
export function indexRuntimes(runtimes: readonly GameRuntime[]): Map<string, GameRuntime> {
  const byId = new Map<string, GameRuntime>();
  for (const runtime of runtimes) {
    if (typeof runtime?.hydrate !== "function") throw new TypeError("Make each of runtimes with createGameRuntime.");
    if (byId.has(runtime.gameId))
      throw new TypeError(`Two runtimes have the gameId ${JSON.stringify(runtime.gameId)}.`);
    byId.set(runtime.gameId, runtime);
  }
  return byId;
}
