import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { STATE, WorldState } from "../state/worldState.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";
import { hostRows, hostTable } from "./hostRows.js";
import { OperationLedger, PAST_MEMBERS_KEPT } from "./operationLedger.js";
import { openMarket } from "./runtime/market.fixture.js";

/** A ledger that keeps three leaves. */
function smallLedger() {
  const state = new WorldState(() => {});
  const ledger = new OperationLedger({ rows: (name) => hostRows(state, name), atomically: (work) => work() });
  const present = new Set();
  const operation = { client: "page", seq: 1 };
  function visit(userId) {
    ledger.once(userId, operation, () => ({ ok: true }));
    ledger.noteLeave(userId, (other) => present.has(other), 3);
  }
  const rowCount = () => [...state.tables.values()].reduce((sum, { size }) => sum + size, 0);
  return { ledger, present, visit, rowCount, knows: (userId) => ledger.knows(userId, operation) };
}

test("outcomes last until so many others have left, and then take no rows", () => {
  const { ledger, visit, knows, rowCount } = smallLedger();
  for (const userId of ["ann", "b", "c"]) visit(userId);
  const [full, isKnown] = [rowCount(), knows("ann")];
  visit("d");
  expect([isKnown, knows("ann"), knows("b")]).toEqual([true, false, true]);
  for (let n = 0; n < 50; n++) visit(`guest ${n}`);
  expect(rowCount()).toBe(full);
  // Her client says how much it had sent, so what it sends again is not applied again.
  ledger.register("ann", "page", 1);
  expect(ledger.once("ann", { client: "page", seq: 1 }, () => ({ ok: true })).reason).toBe("outcome-unknown");
});

test("one who came back is not forgotten for an earlier leave", () => {
  const { visit, knows, present } = smallLedger();
  for (const userId of ["ann", "bob", "ann"]) visit(userId);
  present.add("bob");
  for (const userId of ["c", "d"]) visit(userId);
  expect([knows("ann"), knows("bob")]).toEqual([true, true]);
});

test("a live world notes each leave", async () => {
  const world = createTestWorld({ game: defineGame({ name: "inn" }) });
  for (const userId of ["ann", "bob"]) await world.join(userId);
  await world.wait(world.host.leaveServer({ userId: "ann", serverId: "inn" }));
  expect(hostTable(world.ctx[STATE], "leavers").entries()).toEqual([["0", "ann"]]);
  await world.close();
});

test("a command world has its store forget all but the latest past members", async () => {
  const rig = openMarket();
  await rig.clock.advance(5000);
  await rig.join("ann");
  const bob = await rig.join("bob");
  const members = Array.from({ length: PAST_MEMBERS_KEPT + 1 }, (_, n) => ({
    serverId: "market",
    userId: `guest ${n}`,
    isPresent: false,
    leftAt: n,
    rows: {},
  }));
  const server = await rig.store.loadServer("market");
  const changed = { any: false };
  await rig.store.savePlan({ server, members, profiles: [], chunks: [], deletedChunks: [], leaderboard: [], changed });
  await bob.leave();
  const load = (userId) => rig.store.loadMember({ serverId: "market", userId });
  expect([await load("guest 0"), (await load("guest 2")).leftAt]).toEqual([null, 2]);
  expect((await load("bob")).leftAt).toBeGreaterThan(5000);
});
