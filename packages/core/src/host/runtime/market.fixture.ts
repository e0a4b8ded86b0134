import { expect, onTestFinished } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { createSimulatedLink } from "../../testing/world/simulatedLink.js";
import { createTestClock } from "../../testing/world/testClock.js";
import { createWsBackend } from "../client/createWsBackend.js";
import { createGameHost } from "../createGameHost.js";
import { createHostRouter } from "../router/createHostRouter.js";
import { deleteChunk, updateChunk } from "./chunkRows.js";
import { createGameRuntime } from "./gameRuntime.js";
import { addToLeaderboard } from "./leaderboardQueue.js";
import { updatePlayer, updateServer } from "./snapshot.js";

export const addGold = (snapshot, userId, amount) =>
  updatePlayer(snapshot, userId, (row) => ({ ...row, economy: { gold: (row.economy.gold ?? 0) + amount } }));

/** Players start with 100 gold, pay each other, and stack stones in chunks. */
export function market(changes = {}) {
  return createGameRuntime({
    gameId: "market",
    topology: "shared",
    save: { auto: "5s", scope: "player+chunks" },
    ...changes,
    commands: {
      earn: {
        apply: (snapshot, _, userId) =>
          addToLeaderboard(addGold(snapshot, userId, 1), { userId, stat: "earned", scope: "global", by: 1 }),
      },
      pay: {
        scope: ({ to }, actor) => ({ players: [actor, to], chunkKeys: [] }),
        validate: ({ players }, { to }) => (players[to] ? null : { reason: "unknown-player", detail: to }),
        apply: (snapshot, { to, amount }, actor) => addGold(addGold(snapshot, actor, -amount), to, amount),
      },
      stack: {
        scope: ({ at }) => ({ players: "actor", chunkKeys: [at] }),
        apply: (snapshot, { at, stone }, actor) =>
          updateChunk(addGold(snapshot, actor, -1), at, (chunk) => ({
            ...chunk,
            flags: { stones: [...(chunk.flags?.stones ?? []), stone ?? actor] },
          })),
      },
      raze: { scope: (at) => ({ players: [], chunkKeys: [at] }), apply: (snapshot, at) => deleteChunk(snapshot, at) },
      survey: {
        scope: {},
        apply: (snapshot) =>
          updateServer(snapshot, (row) => ({ ...row, session: { chunks: Object.keys(snapshot.chunks).length } })),
      },
      note: {
        apply: (snapshot, note, actor) => updatePlayer(snapshot, actor, (row) => ({ ...row, session: { note } })),
      },
      ...changes.commands,
    },
    loop: {
      onNewPlayer: (ctx) => void (ctx.player.isNew && ctx.setSnapshot(addGold(ctx.snapshot, ctx.player.userId, 100))),
      ...changes.loop,
    },
  });
}

/** Hosts and clients of one store, on a fake clock. `intercept(name, call, args)` stands between hosts and the store. */
export function openMarket({ runtime = market(), store = memoryPersistence(), seed = 0, ...options } = {}) {
  const clock = createTestClock();
  const random = seededRng(seed);
  const platform = { scheduler: clock, wallClock: () => clock.now(), random, randomId: () => `id${random()}` };
  const errors = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const closers = [];

  function startHost() {
    const process = { isDead: false };
    const persistence = Object.fromEntries(
      Object.entries(store).map(([name, method]) => [
        name,
        async (...args) => {
          const call = () => (process.isDead ? new Promise(() => {}) : method(...args));
          const result = await rig.intercept(name, call, args);
          return process.isDead ? new Promise(() => {}) : result;
        },
      ]),
    );
    const report = (error, source) => process.isDead || onError(error, source);
    process.host = createGameHost(platform, { runtimes: [runtime], persistence, onError: report, ...options });
    process.router = createHostRouter(platform, { host: process.host, onError: report });
    process.host.start();
    return process;
  }

  const pipeTo = (processOf) => (handlers) => {
    const connection = processOf().router.connect({ isLocal: true, send: handlers.onMessage, close: handlers.onClose });
    clock.after(0, handlers.onOpen);
    return { send: connection.handleRaw, close: connection.close };
  };

  const rig = {
    clock,
    store,
    startHost,
    wait: clock.wait,
    intercept: (_name, call, _args) => call(),
    takeErrors: () => errors.splice(0),
    get host() {
      return rig.process.host;
    },
    /** Ends the host without a save, and starts another. */
    crash() {
      rig.process.isDead = true;
      rig.process.host.stop();
      rig.process.router.close();
      rig.process = startHost();
    },
    savedGold: async (userId) => (await store.loadProfile({ gameId: "market", userId }))?.playerState.economy.gold,
    async join(userId, { serverId = "market", at = () => rig.process, rttMs = 10 } = {}) {
      const link = createSimulatedLink({ scheduler: clock, rttMs, seed: random() });
      const backend = createWsBackend(platform, { pipe: link.wrap(pipeTo(at)), userId, onError });
      closers.push(backend.close);
      const client = { link, backend, row: undefined };
      backend.feeds.subscribePlayer({ serverId }, (view) => {
        client.row = view?.playerState ?? null;
      });
      client.joined = await clock.wait(backend.transport.joinServer({ gameId: "market", serverId }));
      client.send = (command, input) => backend.transport.runCommand({ serverId, command, input });
      client.run = (command, input) => clock.wait(client.send(command, input));
      client.leave = () => clock.wait(backend.transport.leaveServer({ serverId }));
      if (client.joined.ok) await clock.until(() => client.row);
      return client;
    },
  };
  rig.process = startHost();
  onTestFinished(() => {
    for (const close of closers) close();
    expect(errors).toEqual([]);
  });
  return rig;
}
