import { expect, test } from "bun:test";
import { convex, convexPresence, servers } from "@jgengine/core/runtime/adapter";
import { anyApi } from "convex/server";
import { createHostedGameServerFunctions, JG_HOSTED_TICK_MS } from "../hostedServer.js";
import { createWorldPresenceStore } from "../social/presence/createWorldPresenceStore.js";
import { hostOnConvex, yard } from "./hosted.fixture.js";

const tickOf = (ctx) => ctx.sim.tick();
const reasonOf = async (call) => (await call).reason;

test("hooks run once however often the world is rebuilt, and held input lasts from batch to batch", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.send({ held: ["moveForward", "tap"] });
  await host.pass(1000);
  const first = await host.inspect((ctx) => ctx.scene.entity.get("ann").position[2]);
  await host.pass(2000);
  expect(Math.abs(first)).toBeGreaterThan(1);
  expect(await host.inspect((ctx) => ctx.scene.entity.get("ann").position[2])).toBeCloseTo(3 * first);
  expect([await host.stored("joins"), await host.stored("leaves"), await host.stored("taps")]).toEqual([
    1,
    undefined,
    1,
  ]);
});

test("a frame waits through batches for its tick", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.send({ held: ["tap"], tick: 50 });
  await host.pass(2000);
  expect(await host.stored("taps")).toBeUndefined();
  await host.pass(1000);
  expect(await host.stored("taps")).toBe(1);
});

test("a retried command applies once, and a retried refusal is the same", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  for (const _try of [1, 2]) expect(await ann.run("tap", undefined, 1)).toEqual({ ok: true });
  for (const reason of ["first", "second"]) expect(await reasonOf(ann.run("refuse", reason, 2))).toBe("first");
  await ann.leave();
  await ann.join({ sent: 2 });
  expect(await ann.run("tap", undefined, 1)).toEqual({ ok: true });
  expect(await reasonOf(ann.run("secretly", undefined, 3))).toBe("unknown-command");
  expect(await host.stored("taps")).toBe(1);
});

test("a silent member is dropped, the empty world makes no calls, and a join wakes it where it stopped", async () => {
  const host = hostOnConvex(yard, { graceMs: 3000 });
  const [ann, bob] = await host.joined("ann", "bob");
  await host.pass(2000);
  await bob.send();
  await host.pass(2000);
  expect([await reasonOf(ann.view()), (await bob.view()).ok, await host.stored("leaves")]).toEqual([
    "not-a-member",
    true,
    1,
  ]);
  await host.pass(2000);
  await host.pass(3_600_000, 600_000);
  expect((await host.jobs()).map(({ state }) => state.kind)).toEqual(Array(6).fill("success"));
  expect(await host.dump()).toMatchObject({ jgWorldSeats: [], jgServerMembers: [] });

  await host.pass(1);
  expect(await ann.join()).toMatchObject({ ok: true, isNew: false });
  await host.pass(1000);
  expect(await host.inspect(tickOf)).toBe(7 * 20);
});

test("leaving and coming back between ticks leaves one chain of them", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  await ann.leave();
  await ann.join();
  await host.pass(3000);
  expect((await host.jobs()).filter(({ state }) => state.kind === "pending")).toHaveLength(1);
});

test.each([
  ["a member's call", (_host, ann) => ann.send()],
  ["tickHostedWorlds alone", (host) => host.t.mutation(anyApi.hosted.tickHostedWorlds, {})],
])("ticks that were killed are restarted by %s, and make up only a bounded time", async (_name, revive) => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  const [job] = await host.jobs();
  await host.t.run((ctx) => ctx.scheduler.cancel(job._id));
  await host.pass(10_000, 10_000);
  expect(await host.inspect(tickOf)).toBe(0);
  await host.pass(1);
  await revive(host, ann);
  await host.pass(1000);
  expect(await host.inspect(tickOf)).toBe(40);
  await host.pass(1000);
  expect(await host.inspect(tickOf)).toBe(60);
});

test("callback timers throw and point to schedule, in a command and in a system's create", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  expect(await reasonOf(ann.run("wait"))).toBe("command-failed");
  host.deploy({ ...yard, systems: [{ id: "s", order: -1e9, create: (ctx) => void ctx.time.every(1, () => {}) }] });
  const before = await host.dump();
  expect(await reasonOf(host.player("bob", { serverId: "new" }).join())).toBe("world-unavailable");
  expect(await host.dump()).toEqual(before);
  expect(host.errors).toEqual([
    expect.stringMatching(/time\.after.*time\.schedule/),
    expect.stringMatching(/time\.every.*time\.schedule/),
  ]);
});

test("a world that breaks closes alone, keeps its rows, and pairs its hooks once it is mended", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  const bob = host.player("bob", { serverId: "other" });
  await host.pass(1);
  await bob.join();
  await ann.run("set", ["poison", true]);
  const upgrade = (ctx) => {
    if (ctx.game.store.get("poison")) throw new Error("poisoned");
    ctx.game.store.set("upgraded", true);
  };
  host.deploy({ ...yard, version: 2, migrations: { 2: upgrade } });
  await host.pass(2010);
  expect([await reasonOf(ann.view()), await reasonOf(ann.join())]).toEqual(["world-unavailable", "world-unavailable"]);
  expect([await host.inspect(tickOf, "other"), await host.stored("upgraded", "other")]).toEqual([40, true]);
  expect(await reasonOf(bob.join({ version: 1 }))).toBe("reload-required");

  host.deploy({ ...yard, version: 2, migrations: { 2: (ctx) => void ctx.game.store.delete("poison") } });
  await ann.join();
  expect(Object.fromEntries((await ann.view()).snapshot.store)).toEqual({ joins: 2, leaves: 1 });
  expect(await host.inspect(tickOf)).toBe(0);
});

test("a second page takes the seat without a hook, and the first can no longer act or leave", async () => {
  const host = hostOnConvex();
  const [first] = await host.joined("ann");
  const second = host.player("ann", { client: "second" });
  await second.join();
  await first.leave();
  for (const call of [first.view(), first.run("tap"), first.send()]) expect(await reasonOf(call)).toBe("displaced");
  expect((await second.view()).snapshot.store).toEqual([["joins", 1]]);
});

test("rooms fill up, wait for enough players, and are bounded in number", async () => {
  const adapter = convex({ authority: "server" });
  const multiplayer = servers({ maxServers: 2, slotsPerServer: 2, minPlayersToStart: 2, adapter });
  const host = hostOnConvex({ ...yard, multiplayer });
  const join = (userId, serverId) => host.player(userId).join({ serverId });
  const [a, b, c] = [await join("a"), await join("b"), await join("c")];
  expect([b.serverId, (await join("a")).serverId]).toEqual([a.serverId, a.serverId]);
  await host.pass(1000);
  expect([await host.inspect(tickOf, a.serverId), await host.inspect(tickOf, c.serverId)]).toEqual([20, 0]);
  expect([await reasonOf(join("d", a.serverId)), (await join("d")).serverId, await reasonOf(join("e"))]).toEqual([
    "full",
    c.serverId,
    "full",
  ]);
});

test('a game with save: "none" forgets a world that empties', async () => {
  const host = hostOnConvex({ ...yard, save: "none" });
  const [ann] = await host.joined("ann");
  await ann.leave();
  expect((await host.dump()).jgWorldPages).toEqual([]);
  expect((await ann.join()).isNew).toBe(true);
});

test("strangers, bad input and floods are refused by name, and write nothing", async () => {
  const host = hostOnConvex(yard, { maxWorlds: 1, authorize: (_ctx, { userId }) => userId !== "banned" });
  const [ann] = await host.joined("ann");
  const before = await host.dump();
  for (const [call, reason] of [
    [() => host.player(undefined).call("joinServer", { externalId: "ann" }), "unauthorized"],
    [() => host.player("banned").join(), "unauthorized"],
    [() => host.player("bob", { gameId: "constructor" }).join(), "unknown-game"],
    [() => host.player("bob", { serverId: "second" }).join(), "too-many-worlds"],
    [() => host.player("bob", { serverId: "" }).join(), "malformed-message"],
    [() => host.player("bob").view(), "not-a-member"],
    [() => host.player("bob").run("tap"), "not-a-member"],
    [() => ann.run("tap", undefined, 0.5), "malformed-message"],
    [() => ann.call("runCommand", { seq: 1, command: "tap", input: "[1e999]" }), "invalid-input"],
    [() => ann.call("sendInput", { frame: "{" }), "invalid-input"],
    [() => ann.send({ held: 3 }), "invalid-input"],
  ]) {
    expect(await reasonOf(call())).toBe(reason);
  }
  expect(await host.dump()).toEqual(before);
  for (let calls = 1; calls < 100; calls++) await ann.send();
  expect(await reasonOf(ann.run("tap"))).toBe("rate-limited");
});

test.each([
  [{ games: {} }, "games must name a game"],
  [{ games: { g: { game: yard } } }, "game"],
  [{ games: { g: { definition: { ...yard, multiplayer: convexPresence() } } } }, "shares presence only"],
  [
    { games: { g: { definition: { ...yard, multiplayer: convex({ authority: "server", topology: "private" }) } } } },
    "no join codes",
  ],
  [{ games: { g: { definition: yard } }, maxStepsPerCall: 19 }, "maxStepsPerCall"],
])("options that cannot be honoured throw (%#)", (options, message) => {
  expect(() => createHostedGameServerFunctions(options)).toThrow(message);
});

test("by default a world that nobody calls takes its next batch after the usual time", async () => {
  const host = hostOnConvex();
  await host.joined("ann");
  await host.pass(JG_HOSTED_TICK_MS - 1);
  expect(await host.inspect(tickOf)).toBe(0);
  await host.pass(2);
  expect(await host.inspect(tickOf)).toBeGreaterThan(0);
});

test("a game makes at most 60 worlds a minute", async () => {
  const host = hostOnConvex(yard, { tickMs: 60_000 });
  const join = (serverId) => host.player("ann", { serverId }).join();
  for (let made = 0; made < 60; made++) await join(`w${made}`);
  expect([await reasonOf(join("more")), (await join("w0")).ok]).toEqual(["rate-limited", true]);
  await host.pass(61_000, 61_000);
  expect((await join("more")).ok).toBe(true);
});

test("a player's pose goes with their seat", async () => {
  const host = hostOnConvex();
  const [ann] = await host.joined("ann");
  const [{ serverId }] = (await host.dump()).jgServerMembers;
  const actor = { serverId, actorExternalId: "ann", homeGameId: "game", kind: "player" };
  await host.t.run((ctx) => createWorldPresenceStore().ensure(ctx, actor));
  await ann.leave();
  expect(await host.dump()).toMatchObject({ jgPoses: [], jgOnline: [] });
});
