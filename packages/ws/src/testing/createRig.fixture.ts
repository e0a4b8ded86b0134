import { expect, onTestFinished } from "bun:test";
import { seededRng } from "@jgengine/core";
import { connectWorld, createWsBackend } from "@jgengine/core/host";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createTestWorld } from "@jgengine/core/testing";
import { socketPlatform } from "../socket/socketPlatform.js";
import { faultyStore } from "./faultyStore.fixture.js";
import { faultyWire } from "./faultyWire.fixture.js";
import { shop } from "./shop.fixture.js";

/**
 * A test world with stores and wires that are scripted call by call. When the test
 * ends it closes them all, and fails the test if a timer is left or an error was reported that the test did not take.
 */
export function createRig({
  game = shop,
  ticking = true,
  policy = {},
  router = {},
  adaptStore = (store) => store,
} = {}) {
  const stores = new Map();
  const world = createTestWorld({
    ...{ game, ticking, host: policy, router },
    resolveGame: (gameId) => (gameId === "unknown" ? null : { game }),
    persistence: { store: ({ serverId }) => adaptStore(rig.store(serverId), serverId) },
  });
  const { clock } = world;
  const platform = { ...socketPlatform({}), random: seededRng("rig") };
  const errors = [];
  const onError = (error, source) => errors.push({ error, source });
  const wires = [];
  const clients = [];

  const rig = {
    clock,
    wait: world.wait,
    restart: world.restart,
    get host() {
      return world.host;
    },
    get router() {
      return world.router;
    },
    takeErrors: () =>
      [...world.takeErrors(), ...errors.splice(0)].map(({ error, source }) => `${source}: ${error.message}`),
    /** The host's own context of a world. */
    ctx: (serverId = game.name) => world.ctxOf(serverId),
    store(serverId = game.name) {
      if (!stores.has(serverId)) stores.set(serverId, faultyStore());
      return stores.get(serverId);
    },
    /** A context that holds what a world's store does. */
    async saved(serverId = game.name) {
      const record = await rig.store(serverId).peek();
      const store = { load: () => record, save() {} };
      return createHostedWorldSession({ definition: game, store }).runner().context();
    },
    wire() {
      wires.push(faultyWire(() => rig.router));
      return wires.at(-1);
    },
    /** Starts to join, and gives the promise of the outcome. */
    async connect(userId, { wire = rig.wire(), ...options } = {}) {
      const joined = await connectWorld(platform, {
        game,
        userId,
        pipe: wire.pipe,
        scheduler: clock,
        onError,
        ...options,
      });
      if (joined.ok) clients.push(Object.assign(joined.world, { wire }));
      return joined;
    },
    /** Gives a world that has been joined, with its `wire`. */
    async join(userId, options) {
      const joined = await clock.wait(rig.connect(userId, options));
      if (!joined.ok) throw new Error(`The join was refused: ${joined.reason}`);
      return joined.world;
    },
    backend(userId, options) {
      const wire = rig.wire();
      const backend = createWsBackend(platform, { userId, pipe: wire.pipe, scheduler: clock, onError, ...options });
      clients.push(Object.assign(backend, { wire }));
      return backend;
    },
    /** A client that speaks the protocol by hand. */
    raw(transport = {}) {
      let id = 0;
      const client = {
        received: [],
        closedFor: undefined,
        ...rig.router.connect({
          isLocal: true,
          send: (data) => client.received.push(typeof data === "string" ? JSON.parse(data) : data),
          close(reason) {
            client.closedFor = reason;
          },
          ...transport,
        }),
        async ask(message) {
          const own = ++id;
          client.handleRaw(JSON.stringify({ v: 1, id: own, ...message }));
          const answer = () => client.received.find((received) => received.id === own);
          await clock.until(answer);
          return answer();
        },
        async join(userId, fields) {
          await client.ask({ t: "hello", userId });
          return client.ask({ t: "join", gameId: game.name, ...fields });
        },
        run: (command, fields) => client.ask({ t: "runCommand", serverId: game.name, command, ...fields }),
      };
      return client;
    },
    /** Ends the host with no chance to save, and starts another on the same stores. */
    crash() {
      world.crash();
      for (const wire of wires) wire.connections.at(-1)?.close();
    },
  };

  onTestFinished(async () => {
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    await world.close();
    expect(errors).toEqual([]);
  });
  return rig;
}
