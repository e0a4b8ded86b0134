import { expect, test } from "bun:test";
import { servers, ws } from "../../game/adapter.js";
import { defineGame } from "../../game/defineGame.js";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";
import { market, openMarket } from "../runtime/market.fixture.js";

const KEPT_MS = 100_000;
const runtime = market({ topology: "rooms" });
const idsIn = async (store) => (await store.listServers("market")).map(({ serverId }) => serverId);

async function visit(rig, userId, serverId) {
  const client = await rig.join(userId, { serverId });
  await client.run("stack", { at: "0,0" });
  await client.leave();
  client.backend.close();
}

async function browse(rig, waitMs = KEPT_MS) {
  await rig.clock.advance(waitMs);
  await rig.wait(rig.host.browseServers({ gameId: "market" }));
  await rig.clock.advance(1);
}

test("a room goes once it has been empty for keepEmptyRoomsMs, and its players' profiles stay", async () => {
  const rig = openMarket({ runtime, keepEmptyRoomsMs: KEPT_MS });
  await rig.wait(rig.host.joinServer({ gameId: "market", userId: "bot", serverId: "busy" }));
  await visit(rig, "ann", "den");
  await browse(rig, KEPT_MS - 1000);
  expect(await idsIn(rig.store)).toEqual(["busy", "den"]);
  await browse(rig, 1000);
  expect([await idsIn(rig.store), await rig.store.loadChunks("den")]).toEqual([["busy"], []]);
  expect(rig.host.worlds().map(({ serverId }) => serverId)).toEqual(["busy"]);
  expect((await rig.join("ann", { serverId: "den" })).row.economy.gold).toBe(99);
});

test.each([
  ["without the option", { runtime }],
  ["in a shared world", { keepEmptyRoomsMs: KEPT_MS }],
])("nothing goes %s", async (_when, options) => {
  const rig = openMarket(options);
  await visit(rig, "ann", "den");
  await browse(rig);
  expect(await idsIn(rig.store)).toEqual(["den"]);
});

test.each([
  ["loadServer", "finds the room as it was", [["ann", "bob"]]],
  ["deleteServer", "gets a new room", [["bob"]]],
])("a player who comes during the sweep's %s %s, and keeps their work", async (method, _outcome, stones) => {
  const rig = openMarket({ runtime, keepEmptyRoomsMs: KEPT_MS });
  await visit(rig, "ann", "den");
  rig.intercept = (name, call) => (name === method ? new Promise((go) => rig.clock.after(500, go)).then(call) : call());
  await browse(rig);
  expect(await (await rig.join("bob", { serverId: "den" })).run("stack", { at: "0,0" })).toEqual({ ok: true });
  await rig.clock.advance(2000);
  expect((await rig.store.loadChunks("den")).map(({ snapshot }) => snapshot.flags.stones)).toEqual(stones);
});

test("a room that was used after the directory was read stays", async () => {
  const rig = openMarket({ runtime, keepEmptyRoomsMs: KEPT_MS });
  await visit(rig, "ann", "den");
  rig.intercept = async (name, call) =>
    name === "listServers" ? (await call()).map((record) => ({ ...record, updatedAt: -KEPT_MS })) : call();
  await browse(rig, 0);
  expect([await idsIn(rig.store), rig.host.worlds()]).toEqual([["den"], []]);
});

test("a deletion that fails is reported, and tried again a minute later", async () => {
  const rig = openMarket({ runtime, keepEmptyRoomsMs: KEPT_MS });
  await visit(rig, "ann", "den");
  rig.intercept = (name, call) => (name === "deleteServer" ? Promise.reject(new Error("disk gone")) : call());
  await browse(rig);
  await browse(rig, 59_000);
  expect(rig.takeErrors()).toEqual([expect.stringContaining("disk gone")]);
  rig.intercept = (_name, call) => call();
  await browse(rig, 1000);
  expect(await idsIn(rig.store)).toEqual([]);
});

test("sweeping a game that saves nothing leaves the allowance of new worlds to players", async () => {
  const multiplayer = servers({ maxServers: 9, slotsPerServer: 2, adapter: ws({ authority: "server" }) });
  const game = defineGame({ name: "duel", save: "none", multiplayer });
  const host = { keepEmptyRoomsMs: 2000, worldCreationLimit: { count: 1, perMs: 1000 } };
  const world = createTestWorld({ game, host });
  await world.wait(world.host.joinServer({ gameId: "duel", userId: "ann", serverId: "old" }));
  await world.wait(world.host.leaveServer({ userId: "ann", serverId: "old" }));
  await world.advance(2000);
  const listed = async () =>
    (await world.wait(world.host.browseServers({ gameId: "duel" }))).map((one) => one.serverId);
  await listed();
  await world.advance(1);
  await world.wait(world.host.joinServer({ gameId: "duel", userId: "bob", serverId: "new" }));
  expect(await listed()).toEqual(["new"]);
  await world.close();
});

test("the option is refused with a persistence that cannot delete", () => {
  const { deleteServer: _, ...store } = memoryPersistence();
  expect(() => openMarket({ store, keepEmptyRoomsMs: 1 })).toThrow("needs a persistence with deleteServer");
  expect(() => openMarket({ keepEmptyRoomsMs: -1 })).toThrow("keepEmptyRoomsMs");
});
