import { expect, onTestFinished } from "bun:test";
import { defineGame, defineLeaderboard } from "@jgengine/core";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { asyncMemoryWorldStore, createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { addToLeaderboard } from "@jgengine/core/runtime/snapshot";
import { createTestClock } from "@jgengine/core/testing";
import { memoryPersistence } from "../entries/host.js";
import { connectWorld, createHostRouter, createWorldGameHost, createWsBackend, socialOf } from "../index.js";
import { faultyWire } from "./faultyWire.fixture.js";

const points = defineLeaderboard("points");

/** The same game as a live world and as a command world. `score` adds its input, and then refuses if that is 13. */
export const game = defineGame({
  name: "square",
  commands: {
    score: {
      apply(ctx, by) {
        points.add(ctx, ctx.player.userId, by);
        if (by === 13) return { reason: "unlucky" };
      },
    },
  },
});
const runtime = createGameRuntime({
  gameId: "square",
  save: { auto: "1s", scope: "player+chunks" },
  commands: {
    score: {
      apply(snapshot, by, userId) {
        const add = (next, scope) => addToLeaderboard(next, { userId, stat: "points", scope, by });
        return by === 13 ? { reason: "unlucky" } : ["global", "server", "profile"].reduce(add, snapshot);
      },
    },
  },
});

export const KINDS = ["live", "command"];

/**
 * A host of one kind of world in simulated time, whose clients are `SocialClient`s. `square.around` wraps each call to
 * the records or to a world's store. When the test ends, a timer that is left or an error that was not taken fails it.
 */
export function createSquare(kind, { host: policy = {}, router = {}, records = memoryPersistence() } = {}) {
  const clock = createTestClock();
  const stores = new Map();
  const errors = [];
  const clients = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  let life = null;

  function boot() {
    const own = { isAlive: true, timers: new Set() };
    const never = new Promise(() => {});
    const mortal = (target) =>
      new Proxy(target, {
        get: (_, name) =>
          typeof target[name] !== "function"
            ? target[name]
            : async (...args) => {
                const call = () => (own.isAlive ? target[name](...args) : never);
                const result = await (own.isAlive ? square.around(name, call, args) : never);
                return own.isAlive ? result : never;
              },
      });
    const scheduler = {
      now: clock.now,
      after(delayMs, run) {
        const cancel = own.isAlive ? clock.after(delayMs, run) : () => {};
        own.timers.add(cancel);
        return cancel;
      },
    };
    function session({ gameId: _, serverId, ...request }) {
      if (kind === "command") return runtime;
      if (!stores.has(serverId)) stores.set(serverId, asyncMemoryWorldStore());
      return createHostedWorldSessionAsync({ ...request, definition: game, store: mortal(stores.get(serverId)) });
    }
    const shared = { scheduler, onError };
    own.host = createWorldGameHost({
      ...shared,
      spectators: true,
      ...policy,
      now: clock.now,
      records: mortal(records),
      session,
    });
    own.router = createHostRouter({ ...shared, ...router, host: own.host });
    own.host.start();
    life = own;
  }

  const square = {
    ...{ clock, records, wait: clock.wait, until: clock.until, advance: clock.advance },
    around: (_name, call, _args) => call(),
    takeErrors: () => errors.splice(0),
    get host() {
      return life.host;
    },
    /** Gives a client with its `wire`, `run` and `leave`. */
    async join(userId, { serverId = "square", role } = {}) {
      const wire = faultyWire(() => life.router);
      const options = { userId, pipe: wire.pipe, scheduler: clock, onError };
      let client = null;
      if (kind === "live") {
        const { world } = await clock.wait(connectWorld({ ...options, game, serverId, role }));
        client = { ...socialOf(world), run: world.run, leave: world.close, close: world.close };
      } else {
        const backend = createWsBackend(options);
        const { transport } = backend;
        expect(await clock.wait(transport.joinServer({ gameId: "square", serverId, role }))).toMatchObject({
          ok: true,
        });
        const run = (command, input) => transport.runCommand({ serverId, command, input });
        client = { ...backend, run, leave: () => transport.leaveServer({ serverId }) };
      }
      clients.push(client);
      return Object.assign(client, { wire });
    },
    /** Gives an object whose `now` is the latest value that `subscribe` was told, and `all` every one. */
    watch(subscribe, ...args) {
      const seen = { all: [] };
      seen.stop = subscribe(...args, (value) => {
        seen.now = value;
        seen.all.push(value);
      });
      return seen;
    },
    /** Ends the host with no chance to save, and starts another on the same stores. */
    crash() {
      life.isAlive = false;
      for (const cancel of life.timers) cancel();
      for (const { wire } of clients) wire.cut();
      boot();
    },
  };

  boot();
  onTestFinished(async () => {
    square.around = (_name, call) => call();
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    await clock.wait(life.host.close());
    life.router.close();
    expect(errors).toEqual([]);
    expect(clock.timerCount()).toBe(0);
  });
  return square;
}
