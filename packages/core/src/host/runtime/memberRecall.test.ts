import { expect, test } from "bun:test";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { addGold, market, openMarket } from "./market.fixture.js";
import { createEmptyServerRow } from "./snapshot.js";

const ann = { userId: "ann", serverId: "market" };

async function restarted() {
  const rig = openMarket({ allowedFeedActions: ["news"] });
  await rig.wait(rig.host.joinServer({ ...ann, gameId: "market" }));
  await rig.wait(rig.host.pushFeedEntry({ ...ann, action: "news", entry: "hi" }));
  rig.crash();
  return rig;
}

test.each([
  ["runCommand", { command: "earn" }, { ok: true }],
  ["getServerView", {}, { memberUserIds: ["ann"] }],
  ["getPlayerView", {}, { playerState: { economy: { gold: 100 } } }],
  ["getFeed", { action: "news" }, ["hi"]],
])("%s finds a stored member after a restart", async (method, more, expected) => {
  const rig = await restarted();
  expect(await rig.wait(rig.host[method]({ ...ann, ...more }))).toMatchObject(expected);
});

test("leaveServer frees a stored member's slot after a restart", async () => {
  const rig = await restarted();
  await rig.wait(rig.host.leaveServer(ann));
  expect(await rig.store.loadMembers("market")).toEqual([]);
});

test("a stranger's call loads nothing, and a store's failure is not taken for a stranger", async () => {
  const rig = await restarted();
  expect(await rig.wait(rig.host.getServerView({ ...ann, userId: "bob" }))).toBeNull();
  expect(await rig.wait(rig.host.getServerView({ ...ann, gameId: "other" }))).toBeNull();
  expect(rig.host.worlds()).toEqual([]);
  rig.intercept = () => Promise.reject(new Error("down"));
  expect((await rig.wait(rig.host.runCommand({ ...ann, command: "earn" }))).reason).toBe("store-unavailable");
  expect(rig.takeErrors()).toEqual(["looking up a member: down"]);
});

test("the members of a record that a tool wrote hold their slots, need no code, and time out", async () => {
  const runtime = market({ topology: "rooms" });
  const rig = openMarket({ runtime, slotsPerServer: 2 });
  await rig.store.saveServer({
    ...{ serverId: "den", gameId: "market", status: "running", visibility: "private", joinCode: "K7Q2MX" },
    ...{ memberUserIds: ["ann", "bob"], slotsPerServer: 2, save: runtime.save, sessionPlayers: {} },
    ...{ serverState: createEmptyServerRow(), revision: 3, createdAt: 0, updatedAt: 0 },
  });
  expect((await rig.join("ann", { serverId: "den" })).joined).toMatchObject({ ok: true, room: { memberCount: 2 } });
  expect((await rig.wait(rig.host.join({ userId: "cy", gameId: "market", code: "K7Q2MX" }))).reason).toBe("full");
  await rig.wait(new Promise((resolve) => rig.clock.after(16_000, resolve)));
  expect((await rig.store.loadServer("den")).memberUserIds).toEqual(["ann"]);
});

test("stop stores what the ticks changed", async () => {
  const onTick = (ctx) => ctx.setSnapshot(addGold(ctx.snapshot, "ann", 1));
  const rig = openMarket({ runtime: market({ loop: { onTick } }) });
  await rig.wait(rig.host.joinServer({ ...ann, gameId: "market" }));
  rig.host.tick(1);
  await rig.wait(rig.host.stop());
  expect(await rig.savedGold("ann")).toBe(101);
});

test("a persistence that lacks methods is refused at once, with their names", () => {
  const { loadMember, takeProfile, ...store } = memoryPersistence();
  expect(() => openMarket({ store })).toThrow("The persistence lacks loadMember, takeProfile.");
});
