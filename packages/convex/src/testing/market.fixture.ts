import { expect, onTestFinished, setSystemTime } from "bun:test";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { addToLeaderboard, updatePlayer, updateServer } from "@jgengine/core/runtime/snapshot";
import { deleteChunk, updateChunk } from "@jgengine/core/runtime/worldChunks";
import { anyApi } from "convex/server";
import { createConvexBackend } from "../client/createConvexBackend.js";
import { createGameServerFunctions } from "../rooms/createGameServerFunctions.js";
import { createChatFunctions } from "../social/chat/createChatFunctions.js";
import { createLeaderboardFunctions } from "../social/leaderboards/createLeaderboardFunctions.js";
import { createHarness } from "./harness.fixture.js";

export const api = anyApi.runtime;

export const addGold = (snapshot, userId, amount) =>
  updatePlayer(snapshot, userId, (row) => ({ ...row, economy: { gold: (row.economy.gold ?? 0) + amount } }));
export const setFlags = (snapshot, key, flags) => updateChunk(snapshot, key, (chunk) => ({ ...chunk, flags }));
export const setSession = (snapshot, session) => updateServer(snapshot, (row) => ({ ...row, session }));

/** Players start with 100 gold, pay each other, and write on chunks, on themselves and on the world. */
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
      paint: {
        scope: ({ at }) => ({ players: "actor", chunkKeys: [at] }),
        apply: (snapshot, { at, paint }, actor) => setFlags(addGold(snapshot, actor, -1), at, { paint }),
      },
      raze: { scope: (at) => ({ players: [], chunkKeys: [at] }), apply: (snapshot, at) => deleteChunk(snapshot, at) },
      stray: { apply: (snapshot, _, actor) => setFlags(addGold(snapshot, actor, 1), "far", {}) },
      survey: {
        scope: {},
        apply: (snapshot) =>
          setSession(snapshot, { chunks: Object.keys(snapshot.chunks).sort(), players: Object.keys(snapshot.players) }),
      },
      note: {
        apply: (snapshot, note, actor) => updatePlayer(snapshot, actor, (row) => ({ ...row, session: { note } })),
      },
      announce: { apply: (snapshot, news) => setSession(snapshot, { news }) },
      gift: { serverOnly: true, apply: (snapshot, _, actor) => addGold(snapshot, actor, 1000) },
      crash: {
        apply() {
          throw new Error("Boom");
        },
      },
      ...changes.commands,
    },
    loop: {
      onNewPlayer: (ctx) => void (ctx.player.isNew && ctx.setSnapshot(addGold(ctx.snapshot, ctx.player.userId, 100))),
      ...changes.loop,
    },
  });
}

/** A deployment on a clock that stands still until it is told to pass. */
export function deploy({ runtimes = [market()], harness: harnessOptions = {}, ...options } = {}) {
  let now = Date.UTC(2030, 0, 1);
  setSystemTime(now);
  const errors: string[] = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const { helpers, ...runtime } = createGameServerFunctions({ runtimes, onError, ...options });
  const modules = { runtime, chat: createChatFunctions(), leaderboard: createLeaderboardFunctions() };
  const harness = createHarness(modules, harnessOptions);
  const backends = [];
  onTestFinished(async () => {
    for (const backend of backends) backend.close();
    await harness.settle();
    setSystemTime();
    expect(errors).toEqual([]);
  });
  return {
    ...harness,
    helpers,
    takeErrors: () => errors.splice(0),
    pass(ms) {
      now += ms;
      setSystemTime(now);
    },
    connect(userId, client = harness.client(userId)) {
      backends.push(createConvexBackend({ client, gameId: "market" }));
      return backends.at(-1);
    },
    /** Calls the functions directly as a user, with plain arguments and no live query. */
    as(userId, serverId = "market") {
      const client = harness.client(userId);
      return {
        ...client,
        join: (args = { serverId }) => client.mutation(api.joinServer, { gameId: "market", ...args }),
        leave: () => client.mutation(api.leaveServer, { serverId }),
        run: (command, input?, more?) => client.mutation(api.runCommand, { serverId, command, input, ...more }),
        row: async () => (await client.query(api.getPlayerProfile, { serverId }))?.playerState,
        session: async () => (await client.query(api.getServer, { serverId })).serverState.session,
        chunks: (...chunkKeys) => client.query(api.getChunks, { serverId, chunkKeys }),
      };
    },
    /** Runs a cron's function, and all that it schedules. Gives the first call's result. */
    async sweep(name) {
      const result = await harness.t.mutation(api[name], {});
      await harness.t.finishAllScheduledFunctions(() => {});
      await harness.settle();
      return result;
    },
  };
}
