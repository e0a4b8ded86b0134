import { expect, onTestFinished } from "bun:test";
import { seededRng } from "@jgengine/core";
import { connectWorld, createWsBackend } from "@jgengine/core/host";
import { asyncMemoryWorldStore, createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { createTestClock } from "@jgengine/core/testing";
import { createHostRouter, createWorldGameHost, loopbackPipe } from "../index.js";
import { socketPlatform } from "../socket/socketPlatform.js";
import { shop } from "./shop.fixture.js";

export const LEASE_MS = 4000;

/** Hosts that share a store with leases, and clients that reach them by URL, on a fake clock. */
export function createCluster() {
  const clock = createTestClock();
  const errors = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const worlds = new Map();
  const nodes = new Map();
  const clients = [];
  const dialled = [];

  function worldOf(serverId) {
    if (!worlds.has(serverId)) worlds.set(serverId, { stored: asyncMemoryWorldStore(), lease: undefined });
    return worlds.get(serverId);
  }

  /** A lease lasts while its host runs, and for `LEASE_MS` after it has stopped. */
  function storeOf(node, serverId) {
    const world = worldOf(serverId);
    let own: { node: unknown; claimant: { onLost(): void } } | undefined;
    const write = (method) => async (data) => {
      if (world.lease === own) return world.stored[method](data);
      own.claimant.onLost();
      throw new Error("This store has lost ownership.");
    };
    return {
      load: world.stored.load,
      save: write("save"),
      commit: write("commit"),
      async claim(claimant) {
        const { lease } = world;
        if (lease && clock.now() < lease.node.stoppedAtMs + LEASE_MS) {
          return { ok: false, leaseMs: LEASE_MS, ownerUrl: lease.claimant.publicUrl };
        }
        world.lease = own = { node, claimant };
        return { ok: true, leaseMs: LEASE_MS };
      },
      async close() {
        if (!own) return;
        await new Promise((resolve) => clock.after(300, resolve));
        if (world.lease === own) world.lease = undefined;
      },
    };
  }

  /** Starts a host at a URL, which is also its `publicUrl` unless the policy says otherwise. A load blocks it for `loadMs`. */
  function start(url, { game = shop, loadMs = 0, ...policy } = {}) {
    const backlog = [];
    const whenAwake =
      (run) =>
      (...values) =>
        node.stoppedAtMs === Infinity ? run(...values) : backlog.push(() => run(...values));
    const after = (delayMs, run) => {
      let isWanted = true;
      const cancel = clock.after(
        delayMs,
        whenAwake(() => isWanted && run()),
      );
      return () => {
        isWanted = false;
        cancel();
      };
    };
    const scheduler = { now: clock.now, after };
    const session = async ({ serverId, seed, onError, claimant }) => {
      const store = storeOf(node, serverId);
      const opened = await createHostedWorldSessionAsync({ definition: game, store, seed, onError, claimant });
      if (loadMs === 0) return opened;
      node.stall();
      await new Promise((resolve) => clock.after(loadMs, resolve));
      node.wake();
      return opened;
    };
    const host = createWorldGameHost({ publicUrl: url, ...policy, scheduler, onError, session });
    const router = createHostRouter({ host, scheduler, onError });
    const node = {
      host,
      router,
      whenAwake,
      stoppedAtMs: Infinity,
      /** Its sockets stay open, and nothing is answered. */
      stall() {
        node.stoppedAtMs = clock.now();
      },
      wake() {
        node.stoppedAtMs = Infinity;
        for (const run of backlog.splice(0)) run();
      },
      kill() {
        node.stall();
        nodes.delete(url);
        router.close();
      },
    };
    nodes.set(url, node);
    host.start();
    return node;
  }

  function webSocketFactory(url) {
    dialled.push(url);
    const node = nodes.get(url);
    const socket = { send() {}, close() {} };
    if (!node) {
      queueMicrotask(() => socket.onclose());
      return socket;
    }
    const connect = (transport) => {
      const { handleRaw, close } = node.router.connect(transport);
      return { handleRaw: node.whenAwake(handleRaw), close: node.whenAwake(close) };
    };
    const pipe = loopbackPipe({ connect })({
      onOpen: () => socket.onopen(),
      onMessage: (data) => socket.onmessage({ data }),
      onClose: () => socket.onclose(),
    });
    return Object.assign(socket, pipe);
  }

  const platform = { ...socketPlatform({ webSocketFactory }), random: seededRng("cluster") };
  const link = { scheduler: clock, onError };
  async function connect(userId, url, options) {
    const joined = await clock.wait(connectWorld(platform, { game: shop, userId, url, ...link, ...options }));
    if (joined.ok) clients.push(joined.world);
    return joined;
  }

  onTestFinished(async () => {
    await clock.wait(Promise.all(clients.map((client) => client.close())));
    for (const { host, router, wake } of nodes.values()) {
      wake();
      await clock.wait(host.close());
      router.close();
    }
    await clock.advance(60_000);
    expect({ errors, timers: clock.timerCount() }).toEqual({ errors: [], timers: 0 });
  });

  return {
    clock,
    dialled,
    start,
    connect,
    takeErrors: () => errors.splice(0),
    record: (serverId = "shop") => worldOf(serverId).stored.load(),
    async join(...request) {
      const joined = await connect(...request);
      if (!joined.ok) throw new Error(`The join was refused: ${joined.reason}`);
      return joined.world;
    },
    backend(userId, url) {
      clients.push(createWsBackend(platform, { userId, url, ...link }));
      return clients.at(-1);
    },
  };
}
