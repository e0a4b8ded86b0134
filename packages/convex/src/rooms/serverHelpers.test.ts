import { expect, test } from "bun:test";
import { defineTerritory } from "@jgengine/core/world/territory";
import { defineTable } from "convex/server";
import { v } from "convex/values";
import { loadTerritoryState, persistTerritoryState } from "../territory.js";
import { addGold, api, deploy, market, setFlags, setSession } from "../testing/market.fixture.js";
import { meter } from "../testing/meter.fixture.js";
import { loadServerSnapshot, persistServerSnapshot, REVISION_CONFLICT_REASON } from "./serverSnapshot.js";

const serverId = "market";

async function open() {
  const world = deploy({ harness: { tables: { receipts: defineTable({ gold: v.number() }) } } });
  const ann = world.as("ann");
  await ann.join();
  const run = (args) =>
    world.t.withIdentity({ subject: "ann" }).run((ctx) => world.helpers.runCommand(ctx, { serverId, ...args(ctx) }));
  const receipts = () => world.t.run(async (ctx) => (await ctx.db.query("receipts").collect()).map((it) => it.gold));
  return { ...world, ann, run, receipts, gold: async () => (await ann.row()).economy.gold };
}

test("ensureServer makes the common world once, and players join that one", async () => {
  let inits = 0;
  const onInit = (ctx) => ctx.setSnapshot(setSession(ctx.snapshot, { inits: ++inits }));
  const { t, helpers, as } = deploy({ runtimes: [market({ loop: { onInit } })] });
  const ensure = (gameId) => t.run((ctx) => helpers.ensureServer(ctx, gameId));
  expect(await ensure("market")).toEqual(await ensure("market"));
  await as("ann").join({});
  expect([await as("ann").session(), inits]).toEqual([{ inits: 1 }, 1]);
  await expect(ensure("other")).rejects.toThrow('No runtime has the gameId "other"');
});

test("beforePersist writes with the command, once for each operation, and not for a refused one", async () => {
  const { run, receipts, gold } = await open();
  const buy = (command, opId) => (ctx) => ({
    command,
    opId,
    async beforePersist(snapshot, { before, actorUserId }) {
      await ctx.db.insert("receipts", {
        gold: snapshot.players.ann.economy.gold + before.players[actorUserId].economy.gold,
      });
    },
  });
  expect([await run(buy("earn", "c:1")), await run(buy("earn", "c:1"))]).toEqual([{ ok: true }, { ok: true }]);
  expect((await run(buy("gift", "c:2"))).reason).toBe("unknown-command");
  expect([await receipts(), await gold()]).toEqual([[201], 101]);
});

test("beforePersist may refuse, and its throw undoes its own writes too", async () => {
  const { run, receipts, gold } = await open();
  const refused = await run(() => ({ command: "earn", beforePersist: () => ({ reason: "sold-out" }) }));
  expect(refused).toEqual({ ok: false, reason: "sold-out" });
  const thrown = run((ctx) => ({
    command: "earn",
    beforePersist: () => ctx.db.insert("receipts", { gold: 1 }).then(() => Promise.reject(new Error("Boom"))),
  }));
  await expect(thrown).rejects.toThrow("Boom");
  expect([await receipts(), await gold()]).toEqual([[], 100]);
});

test("a beforePersist that gives back its insert's id has not refused", async () => {
  const { run, gold } = await open();
  const outcome = await run((ctx) => ({
    command: "earn",
    beforePersist: () => ctx.db.insert("receipts", { gold: 1 }),
  }));
  expect([outcome, await gold()]).toEqual([{ ok: true }, 101]);
});

test("a job names its actor, may run a serverOnly command, and may widen a scope", async () => {
  const { t, helpers, gold, ann } = await open();
  const { _id } = await t.run((ctx) => helpers.ensureServer(ctx, "market"));
  const job = (args) => t.run((ctx) => helpers.runCommand(ctx, { serverId: _id, actorUserId: "ann", ...args }));
  expect(await job({ command: "gift" })).toEqual({ ok: true });
  expect(await job({ command: "stray", scope: { players: ["ann"], chunkKeys: ["far"] } })).toEqual({ ok: true });
  expect([await gold(), (await ann.chunks("far")).length]).toEqual([1101, 1]);
  expect((await job({ command: "gift", actorUserId: "bob" })).reason).toBe("not-a-member");
});

test("resetPlayerProfile gives the row of a first join, wherever the player is, and touches nothing else", async () => {
  const { t, helpers, ann, as } = await open();
  await ann.run("paint", { at: "a", paint: 1 });
  await ann.join({ serverId: "other" });
  const reset = (userId) => meter(() => t.run((ctx) => helpers.resetPlayerProfile(ctx, { serverId, userId })));
  expect(await reset("ann")).toMatchObject({ result: true, tablesWritten: ["jgPlayerProfiles"] });
  expect((await as("ann", "other").row()).economy).toEqual({ gold: 100 });
  expect(await reset("nobody")).toMatchObject({ result: false, documentsWritten: 0 });
});

test("a snapshot is loaded by scope, changed and stored, unless that would undo a later change", async () => {
  const { t, helpers, ann, gold } = await open();
  await ann.run("paint", { at: "a", paint: 1 });
  await t.run(async (ctx) => {
    expect(await helpers.loadSnapshot(ctx, "nowhere")).toBeNull();
    const { server, runtime, snapshot } = await helpers.loadSnapshot(ctx, serverId, { chunkKeys: [] });
    expect([Object.keys(snapshot.players), snapshot.chunks]).toEqual([["ann"], {}]);
    expect(Object.keys((await loadServerSnapshot(ctx, server, runtime)).chunks)).toEqual(["a"]);
    expect(await persistServerSnapshot(ctx, server, snapshot, runtime.save)).toBe(false);

    const call = { gameId: "market", snapshot, actorUserId: "ann", command: "announce", input: "first" };
    const stale = helpers.applyCommand({ ...call, loadedRevision: 1, currentRevision: 2 });
    expect(stale).toEqual({ ok: false, reason: REVISION_CONFLICT_REASON });
    const applied = helpers.applyCommand({ ...call, loadedRevision: 1, currentRevision: 1 });
    expect(await helpers.persistSnapshot(ctx, server, addGold(applied.snapshot, "ann", 6))).toBe(true);
    const undoing = persistServerSnapshot(ctx, server, setSession(snapshot, { news: "second" }), runtime.save);
    await expect(undoing).rejects.toThrow(REVISION_CONFLICT_REASON);
  });
  expect([await ann.session(), await gold()]).toEqual([{ news: "first" }, 105]);
});

test("a snapshot cannot write a profile that has gone to another world", async () => {
  const { t, helpers, ann } = await open();
  const { server, snapshot } = await t.run(async (ctx) => ({
    ...(await helpers.loadSnapshot(ctx, serverId)),
    runtime: null,
  }));
  await ann.join({ serverId: "other" });
  const write = t.run((ctx) => helpers.persistSnapshot(ctx, server, addGold(snapshot, "ann", 1)));
  await expect(write).rejects.toThrow("held by another world");
});

test("a closed world keeps its members and admits nobody", async () => {
  const { t, helpers, ann, as } = await open();
  expect(await t.run((ctx) => helpers.closeServer(ctx, serverId))).toBe(true);
  expect((await as("bob").join()).reason).toBe("closed");
  expect((await ann.join()).room.status).toBe("closed");
  expect(await ann.run("earn")).toEqual({ ok: true });
});

test("land is claimed in a mutation of one's own, without a write to the world's row", async () => {
  const { t, ann, gold } = await open();
  const land = defineTerritory({ currency: { id: "gold" }, price: () => 3 });
  const plot = { x: 0, z: 0, width: 2, depth: 2 };
  const args = { serverId, gameId: "market", userId: "ann", chunkKeys: land.scope(plot, "ann").chunkKeys };
  const change = (edit) => t.run(async (ctx) => persistTerritoryState(ctx, edit(await loadTerritoryState(ctx, args))));
  const used = await meter(() => change((snapshot) => land.claim(snapshot, "ann", plot, 5)));
  expect([used.tablesWritten, await gold()]).toEqual([["jgPlayerProfiles", "jgWorldChunks"], 88]);
  expect(Object.values((await ann.chunks(args.chunkKeys[0]))[0].territory)).toEqual(Array(4).fill("ann"));
  await expect(change((snapshot) => setSession(setFlags(snapshot, "a", {}), {}))).rejects.toThrow("world's own row");
  await expect(t.run((ctx) => loadTerritoryState(ctx, { ...args, gameId: "farm" }))).rejects.toThrow("has no world");
});

test("helpers take a user's id as documents and forEachOnlinePlayer give it", async () => {
  const { t, helpers, as, dump } = deploy();
  const odd = as("␛0061\0");
  await odd.mutation(api.joinServer, { gameId: "market", packed: true });
  const [{ userId }] = (await dump()).jgServerMembers;
  await t.run(async (ctx) => {
    expect(await helpers.runCommand(ctx, { serverId, actorUserId: userId, command: "gift" })).toEqual({ ok: true });
    const { players } = await loadTerritoryState(ctx, { serverId, gameId: "market", userId, chunkKeys: [] });
    expect(players["␛0061\0"].economy.gold).toBe(1100);
    expect(await helpers.resetPlayerProfile(ctx, { serverId, userId })).toBe(true);
  });
});
