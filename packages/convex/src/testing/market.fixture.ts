import { expect, onTestFinished, setSystemTime } from "bun:test";
import { updateServer } from "@jgengine/core/runtime/snapshot";
import { updateChunk } from "@jgengine/core/runtime/worldChunks";
import { anyApi } from "convex/server";
import { addGold, market as coreMarket } from "../../../core/src/host/runtime/market.fixture.js";
import { createConvexBackend } from "../client/createConvexBackend.js";
import { createGameServerFunctions } from "../rooms/createGameServerFunctions.js";
import { createChatFunctions } from "../social/chat/createChatFunctions.js";
import { createLeaderboardFunctions } from "../social/leaderboards/createLeaderboardFunctions.js";
import { createHarness } from "./harness.fixture.js";

export const api = anyApi.runtime;

export { addGold };
export const setFlags = (snapshot, key, flags) => updateChunk(snapshot, key, (chunk) => ({ ...chunk, flags }));
export const setSession = (snapshot, session) => updateServer(snapshot, (row) => ({ ...row, session }));

/** Core's market, whose players also write on chunks and on the world, and can go wrong. */
export function market(changes = {}) {
  return coreMarket({
    ...changes,
    commands: {
      paint: {
        scope: ({ at }) => ({ players: "actor", chunkKeys: [at] }),
        apply: (snapshot, { at, paint }, actor) => setFlags(addGold(snapshot, actor, -1), at, { paint }),
      },
      stray: { apply: (snapshot, _, actor) => setFlags(addGold(snapshot, actor, 1), "far", {}) },
      survey: {
        scope: {},
        apply: (snapshot) =>
          setSession(snapshot, { chunks: Object.keys(snapshot.chunks).sort(), players: Object.keys(snapshot.players) }),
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
  });
}

/** A deployment on a clock that stands still until it is told to pass. */
export function deploy({ runtimes = [market()], harness: harnessOptions = {}, ...options } = {}) {
  let now = Date.UTC(2030, 0, 1);
  setSystemTime(now);
  const errors: string[] = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const [runtime, helpers] = [{}, {}];
  function redeploy(runtimes) {
    const { helpers: made, ...functions } = createGameServerFunctions({ runtimes, onError, ...options });
    Object.assign(runtime, functions);
    Object.assign(helpers, made);
  }
  redeploy(runtimes);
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
    redeploy,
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
