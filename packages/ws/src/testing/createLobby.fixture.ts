import { expect, onTestFinished } from "bun:test";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { asyncMemoryWorldStore, createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { createTestClock } from "@jgengine/core/testing";
import { memoryPersistence } from "../entries/host.js";
import { connectWorld, createGameHost, createHostRouter, createWorldGameHost, createWsBackend } from "../index.js";
import { faultyWire } from "./faultyWire.fixture.js";
import { shop } from "./shop.fixture.js";

/** A pool of rooms, of two slots each unless it is told otherwise. */
export const pool = (config) =>
  servers({ maxServers: 10, slotsPerServer: 2, adapter: ws({ authority: "server" }), ...config });

/** A host of the game "shop", as a `live` or a `command` world, and its clients, on a fake clock. */
export function createLobby(kind, { policy = {}, router: routerOptions = {}, ...rules } = { multiplayer: pool() }) {
  const clock = createTestClock();
  const errors = [];
  const link = { scheduler: clock, onError: (error, source) => errors.push(`${source}: ${error.message}`) };
  const stores = new Map();
  const clients = [];
  const game = kind === "live" ? defineGame({ ...shop, ...rules }) : undefined;

  function createHost() {
    if (game) {
      const session = ({ serverId, gameId: _gameId, ...given }) => {
        if (!stores.has(serverId)) stores.set(serverId, asyncMemoryWorldStore());
        return createHostedWorldSessionAsync({ definition: game, store: stores.get(serverId), ...given });
      };
      return createWorldGameHost({ ...link, ...policy, session, records: lobby.records });
    }
    const runtime = createGameRuntime({
      gameId: "shop",
      save: { auto: "1s", scope: "player+chunks" },
      commands: { buy: { apply: (snapshot) => snapshot } },
      loop: { onTick() {} },
      ...rules,
    });
    return createGameHost({ ...link, ...policy, runtimes: [runtime], persistence: lobby.records });
  }

  function start() {
    lobby.host = createHost();
    lobby.router = createHostRouter({ ...link, ...routerOptions, host: lobby.host });
    lobby.host.start();
  }

  async function stop() {
    await clock.wait(lobby.host.close());
    lobby.router.close();
  }

  const lobby = {
    clock,
    records: memoryPersistence(),
    takeErrors: () => errors.splice(0),
    ticksOf: (serverId) => lobby.host.census().worlds.find((world) => world.serverId === serverId).tick,
    backend(userId) {
      const wire = faultyWire(() => lobby.router);
      clients.push(Object.assign(createWsBackend({ ...link, userId, pipe: wire.pipe }), { wire }));
      return clients.at(-1);
    },
    /** Starts a join on a new connection. Its outcome comes with that `backend`, and a way to `leave`. */
    async begin(userId, request, backend = lobby.backend(userId)) {
      const joined = await backend.transport.joinServer({ gameId: "shop", ...request });
      return {
        ...joined,
        backend,
        leave: () => clock.wait(backend.transport.leaveServer({ serverId: joined.serverId })),
      };
    },
    join: (...request) => clock.wait(lobby.begin(...request)),
    browse: (request) => clock.wait(lobby.backend("browser").browse({ gameId: "shop", ...request })),
    async connect(userId, options) {
      const wire = faultyWire(() => lobby.router);
      const joined = await clock.wait(connectWorld({ ...link, game, userId, pipe: wire.pipe, ...options }));
      if (joined.ok) clients.push(joined.world);
      return { ...joined, wire };
    },
    /** Replaces the host. `meanwhile` runs while there is none. */
    async restart(meanwhile) {
      await stop();
      meanwhile?.();
      start();
    },
  };
  start();
  onTestFinished(async () => {
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    await stop();
    expect({ errors, timers: clock.timerCount() }).toEqual({ errors: [], timers: 0 });
  });
  return lobby;
}
