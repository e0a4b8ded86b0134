import { expect, test } from "bun:test";
import { createRuntimeSnapshot, markPlayerDirty } from "@jgengine/core/runtime/snapshot";
import { loadTerritoryState, persistTerritoryState } from "../territory.js";
import { addGold, deploy, market } from "../testing/market.fixture.js";
import { persistServerSnapshot } from "./serverSnapshot.js";

const gold = (change) => (row) => ({ ...row, economy: { gold: change(row.economy.gold) } });
const migrations = {
  2: {
    player: gold((amount) => amount * 10),
    chunk: (row) => ({ ...row, flags: { paint: `old ${row.flags.paint}` } }),
    server: (row) => ({ ...row, session: { upgrades: (row.session.upgrades ?? 0) + 1 } }),
  },
  4: { player: gold((amount) => amount + 5) },
};

/** Version 1 has Ann, who has 99 gold and is in the world, and Bob, who has 100 and has left. Then `changes` are deployed. */
async function upgraded(changes) {
  const host = deploy();
  const [ann, bob] = [host.as("ann"), host.as("bob")];
  await bob.join();
  await bob.leave();
  await ann.join();
  await ann.run("paint", { at: "0,0", paint: "red" });
  const runtime = market(changes);
  host.redeploy([runtime]);
  const goldOf = async (user) => (await user.row()).economy.gold;
  return { ...host, runtime, ann, bob, goldOf };
}

test("queries, commands, joins and ticks give each row the steps after its version, in order and once", async () => {
  const onTick = (ctx) => ctx.setSnapshot(addGold(ctx.snapshot, "ann", ctx.snapshot.server.session.upgrades));
  const { ann, bob, as, goldOf, pass, sweep } = await upgraded({ version: 4, migrations, loop: { onTick } });
  expect([await goldOf(ann), await ann.session()]).toEqual([995, { upgrades: 1 }]);
  expect(await ann.chunks("0,0")).toEqual([
    { chunkKey: "0,0", objects: [], entities: [], flags: { paint: "old red" } },
  ]);
  await ann.run("pay", { to: "bob", amount: 1 });
  await ann.run("paint", { at: "0,0", paint: "blue" });
  await ann.run("earn");
  const cat = as("cat");
  for (const user of [bob, cat]) await user.join();
  pass(1500);
  await sweep("tickActiveServers");
  await ann.leave();
  await ann.join();
  expect(await Promise.all([ann, bob, cat].map(goldOf))).toEqual([995, 1006, 100]);
  expect([(await ann.chunks("0,0"))[0].flags, await ann.session()]).toEqual([{ paint: "blue" }, { upgrades: 1 }]);
});

test("a row that a command takes back to what the old version stored is not migrated again", async () => {
  const { ann, goldOf } = await upgraded({ version: 4, migrations: { 4: migrations[4] } });
  await ann.run("pay", { to: "bob", amount: 5 });
  expect(await goldOf(ann)).toBe(99);
});

test("a row whose step fails stays as it was, and the same operation applies once the step is mended", async () => {
  const { ann, dump, redeploy, takeErrors } = await upgraded({ version: 2, migrations: { 2: { chunk() {} } } });
  const paint = () => ann.run("paint", { at: "0,0", paint: "blue" }, { opId: "page:1" });
  const before = await dump();
  expect((await paint()).reason).toBe("store-unavailable");
  expect(takeErrors()).toEqual([expect.stringMatching('loading rows.*chunk "0,0".*migration to 2 failed')]);
  expect(await dump()).toEqual(before);
  expect(await ann.run("earn")).toEqual({ ok: true });
  redeploy([market({ version: 2 })]);
  expect(await paint()).toEqual({ ok: true });
});

test("an older version neither loads nor replaces what a newer one stored", async () => {
  const { ann, bob, t, helpers, dump, redeploy, takeErrors } = await upgraded({ version: 3 });
  await ann.run("pay", { to: "bob", amount: 1 });
  redeploy([market({ version: 2 })]);
  const before = await dump();
  expect([(await ann.run("earn")).reason, (await bob.join()).reason]).toEqual(["store-unavailable", "join-failed"]);
  expect(takeErrors()).toEqual(Array(2).fill(expect.stringMatching("loading rows.*from version 3")));
  await expect(ann.row()).rejects.toThrow("from version 3");
  const reset = t.run((ctx) => helpers.resetPlayerProfile(ctx, { serverId: "market", userId: "bob" }));
  await expect(reset).rejects.toThrow("from version 3");
  expect(await dump()).toEqual(before);
});

test("a game's own mutations store rows at the version that they loaded them at", async () => {
  const { ann, t, helpers, runtime, goldOf } = await upgraded({ version: 4, migrations });
  const land = { gameId: "market", serverId: "market", userId: "ann", chunkKeys: [] };
  await t.run(async (ctx) => {
    const { server: doc } = await helpers.loadSnapshot(ctx, "market");
    await helpers.persistSnapshot(ctx, doc, markPlayerDirty(await loadTerritoryState(ctx, land), "ann"));
    await persistTerritoryState(ctx, addGold(await loadTerritoryState(ctx, { ...land, runtime }), "ann", 1));
    await expect(loadTerritoryState(ctx, land)).rejects.toThrow("from version 4");
    const { server, snapshot } = await helpers.loadSnapshot(ctx, "market");
    const earned = runtime.runCommand(snapshot, "ann", "earn").snapshot;
    await persistServerSnapshot(ctx, server, earned, runtime.save);
    const rebuilt = markPlayerDirty(createRuntimeSnapshot(earned), "ann");
    await expect(persistServerSnapshot(ctx, server, rebuilt, runtime.save)).rejects.toThrow("from version 4");
    expect(await helpers.persistSnapshot(ctx, server, rebuilt)).toBe(false);
  });
  expect(await goldOf(ann)).toBe(997);
});
