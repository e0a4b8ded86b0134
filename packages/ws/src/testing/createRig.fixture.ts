import { expect, onTestFinished } from "bun:test";
import { createHostedWorldSession, createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { connectWorld, createHostRouter, createWorldGameHost, createWsBackend } from "../index.js";
import { fakeClock } from "./fakeClock.fixture.js";
import { faultyStore } from "./faultyStore.fixture.js";
import { faultyWire } from "./faultyWire.fixture.js";
import { shop } from "./shop.fixture.js";

/**
 * A host, its router and their clients, on a fake clock. When the test ends it closes them all, and fails the test if a
 * timer is left or an error was reported that the test did not take.
 */
export function createRig({
  game = shop,
  ticking = true,
  policy = {},
  router = {},
  adaptStore = (store) => store,
} = {}) {
  const clock = fakeClock();
  const errors = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const stores = new Map();
  const contexts = new Map();
  const wires = [];
  const clients = [];
  let stopTimers: () => void;

  function boot() {
    const cancels = new Set<() => void>();
    let alive = true;
    const after = (delayMs, run) => {
      const cancel = alive ? clock.after(delayMs, run) : () => {};
      cancels.add(cancel);
      return cancel;
    };
    stopTimers = () => {
      alive = false;
      for (const cancel of cancels) cancel();
    };
    const scheduler = { now: clock.now, after };
    rig.host = createWorldGameHost({ ...policy, scheduler, onError, session });
    rig.router = createHostRouter({ ...router, host: rig.host, scheduler, onError });
    if (ticking) rig.host.start();
  }

  async function session({ gameId, serverId, seed, onError, claimant }) {
    if (gameId === "unknown") return null;
    const store = adaptStore(rig.store(serverId), serverId);
    const opened = await createHostedWorldSessionAsync({ definition: game, store, seed, onError, claimant });
    contexts.set(serverId, opened.runner().context());
    return opened;
  }

  const rig = {
    clock,
    wait: (promise) => clock.wait(promise),
    takeErrors: () => errors.splice(0),
    /** The host's own context of a world. */
    ctx: (serverId = game.name) => contexts.get(serverId),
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
      const joined = await connectWorld({ game, userId, pipe: wire.pipe, scheduler: clock, onError, ...options });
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
      const backend = createWsBackend({ userId, pipe: wire.pipe, scheduler: clock, onError, ...options });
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
      stopTimers();
      for (const wire of wires) wire.connections.at(-1)?.close();
      boot();
    },
    async restart() {
      await clock.wait(rig.host.close());
      rig.router.close();
      boot();
    },
  };

  boot();
  onTestFinished(async () => {
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    await clock.wait(rig.host.close());
    rig.router.close();
    expect({ errors, timers: clock.timerCount() }).toEqual({ errors: [], timers: 0 });
  });
  return rig;
}
