import { expect, test } from "bun:test";
import { jgengineCronSpecs } from "../jgengineCronSpecs.js";
import { DEFAULT_MAX_SERVERS_PER_TICK, JG_RUNTIME_TICK_MS } from "../server.js";
import { api, deploy, market, setFlags, setSession } from "../testing/market.fixture.js";
import { meter } from "../testing/meter.fixture.js";

function onTick(ctx, dtSeconds) {
  const { serverId, server } = ctx.snapshot;
  ctx.setSnapshot(setSession(ctx.snapshot, { seconds: (server.session.seconds ?? 0) + dtSeconds }));
  if (serverId === "broken") throw new Error("Boom");
  if (serverId === "huge") ctx.setSnapshot(setFlags(ctx.snapshot, "k".repeat(513), {}));
}

async function ticking(serverIds, options = {}) {
  const world = deploy({ runtimes: [market({ loop: { onTick } })], ...options });
  const players = serverIds.map((serverId) => world.as(`at ${serverId}`, serverId));
  for (const player of players) await player.join();
  const seconds = () => Promise.all(players.map(async (player) => (await player.session()).seconds));
  return { ...world, players, seconds };
}

test("a world that throws in its tick, or writes too much, loses that tick and stops no other", async () => {
  const { pass, sweep, seconds, takeErrors } = await ticking(["broken", "huge", "fine"]);
  pass(1100);
  expect(await sweep("tickActiveServers")).toEqual({ ticked: 1, failed: 2, remaining: false });
  expect(await seconds()).toEqual([undefined, undefined, 1]);
  expect(takeErrors()).toEqual([
    'onTick in world "broken" of game "market": Boom',
    expect.stringContaining("row-too-large"),
  ]);
  expect(await sweep("tickActiveServers")).toEqual({ ticked: 0, failed: 0, remaining: false });
});

test("one transaction ticks a bounded number of worlds, and schedules the rest", async () => {
  const { pass, sweep, seconds } = await ticking(["a", "b", "c", "d", "e"], { maxServersPerTick: 2 });
  pass(1100);
  expect(await sweep("tickActiveServers")).toEqual({ ticked: 2, failed: 0, remaining: true });
  expect(await seconds()).toEqual([1, 1, 1, 1, 1]);
});

test("by default worlds tick once the usual time has passed, the usual number in a transaction", async () => {
  const { pass, sweep } = await ticking(Array.from({ length: DEFAULT_MAX_SERVERS_PER_TICK + 1 }, (_, at) => `w${at}`));
  pass(JG_RUNTIME_TICK_MS - 1);
  expect((await sweep("tickActiveServers")).ticked).toBe(0);
  pass(100);
  expect(await sweep("tickActiveServers")).toEqual({
    ticked: DEFAULT_MAX_SERVERS_PER_TICK,
    failed: 0,
    remaining: true,
  });
});

test("a world that does not fit beside the others ticks in a transaction of its own", async () => {
  const { pass, sweep, seconds, players } = await ticking(["a", "b"], { harness: { limits: { documentsRead: 300 } } });
  for (const player of players) for (let n = 0; n < 25; n++) await player.run("paint", { at: `k${n}`, paint: n });
  pass(1100);
  expect(await sweep("tickActiveServers")).toEqual({ ticked: 1, failed: 0, remaining: true });
  expect(await seconds()).toEqual([1, 1]);
});

test("a late world makes up for ten ticks at most, and an empty one is not even read", async () => {
  const { pass, sweep, seconds, players } = await ticking(["a"], { tickMs: 2000 });
  pass(6500);
  await sweep("tickActiveServers");
  expect(await seconds()).toEqual([6]);
  pass(600_000);
  await sweep("tickActiveServers");
  await sweep("tickActiveServers");
  expect(await seconds()).toEqual([26]);
  await players[0].leave();
  pass(10_000);
  expect(await meter(() => sweep("tickActiveServers"))).toMatchObject({ documentsRead: 0, documentsWritten: 0 });
});

test("silent clients are taken out a page at a time, even if a job acts for them, and those who speak stay", async () => {
  const { as, pass, sweep, t, helpers } = deploy();
  for (let n = 0; n < 67; n++) await as(`p${n}`).join({ client: "c" });
  await as("script").join();
  pass(170_000);
  await as("p0").run("earn");
  await as("p1").mutation(api.keepAlive, { serverId: "market", client: "c" });
  await t.run((ctx) => helpers.runCommand(ctx, { serverId: "market", command: "gift", actorUserId: "p2" }));
  pass(20_000);
  expect(await sweep("flushDirtyServers")).toEqual({ left: 64, deletedChunks: 0, remaining: true });
  expect((await as("p0").query(api.getServerCapacity, { serverId: "market" })).memberCount).toBe(3);
  expect(await as("p66").query(api.getMembership, { serverId: "market" })).toBe("timed-out");
  expect(await sweep("flushDirtyServers")).toEqual({ left: 0, deletedChunks: 0, remaining: false });
  pass(24 * 3_600_000);
  expect((await sweep("flushDirtyServers")).left).toBe(3);
});

test("chunks that a game does not save go once their world has stood empty, and nobody sees half of that", async () => {
  const onInit = (ctx) => {
    const chunks = Array.from({ length: 520 }, (_, n) => [`k${n}`, { chunkKey: `k${n}`, objects: [], entities: [] }]);
    ctx.setSnapshot({ ...ctx.snapshot, chunks: Object.fromEntries(chunks) });
  };
  const { as, pass, sweep, t, dump } = deploy({ runtimes: [market({ save: "none", loop: { onInit } })] });
  const ann = as("ann");
  await ann.join();
  await ann.leave();
  pass(30_000);
  await ann.join();
  pass(40_000);
  expect((await sweep("flushDirtyServers")).deletedChunks).toBe(0);
  await ann.leave();
  pass(61_000);
  const joinBetween = t.mutation(api.flushDirtyServers, {}).then(async (first) => [first, await ann.join()]);
  expect(await joinBetween).toMatchObject([{ deletedChunks: 512, remaining: true }, { reason: "world-restarting" }]);
  await sweep("flushDirtyServers");
  expect(await dump()).toMatchObject({ jgWorldChunks: [], jgPlayerProfiles: [] });
  expect((await ann.join()).ok).toBe(true);
});

test("there is a tick cron only if a game has onTick", () => {
  const intervals = (options) =>
    Object.fromEntries(jgengineCronSpecs(options).map((spec) => [spec.functionKey, spec.intervalSeconds]));
  expect(intervals({ runtimes: [market()] })).not.toHaveProperty("tickActiveServers");
  const runtimes = [market({ loop: { onTick } })];
  expect(intervals({ runtimes })).toMatchObject({ tickActiveServers: 1, flushDirtyServers: 60 });
  expect(intervals({ runtimes, tickMs: 30_000, intervalSeconds: { flushDirtyServers: 300 } })).toMatchObject({
    tickActiveServers: 30,
    flushDirtyServers: 300,
  });
  expect(() => intervals({ intervalSeconds: { pruneRateLimits: 0.5 } })).toThrow("pruneRateLimits");
});
