import { expect, test } from "bun:test";
import { planScenarioReset } from "../../persist/persistenceScope.js";
import { market, openMarket } from "./market.fixture.js";

const times = (factor) => (row) => ({ ...row, economy: { gold: row.economy.gold * factor } });
const migrations = {
  2: {
    player: times(10),
    chunk: (row) => ({ ...row, flags: { stones: row.flags.stones.map((stone) => `old ${stone}`) } }),
    server: (row) => ({ ...row, session: { ...row.session, upgrades: (row.session.upgrades ?? 0) + 1 } }),
  },
  4: { player: (row) => ({ ...row, economy: { gold: row.economy.gold + 5 } }) },
};

/** A store in which version 1 has Ann, who has 99 gold and is in the world, and Bob, who has 100 and has left. */
async function oldStore(changes) {
  const rig = openMarket({ runtime: market(changes) });
  await (await rig.join("bob")).leave();
  await (await rig.join("ann")).run("stack", { at: "0,0" });
  await rig.wait(rig.host.stop());
  return rig;
}

let boots = 0;

/** Ends a host, and starts one of another version on its store. */
async function after(former, changes) {
  await former.wait(former.host.close());
  return openMarket({ store: former.store, runtime: market(changes), seed: ++boots });
}

test("each kind of row takes the steps after its version, in order and once, and rules see no mark", async () => {
  const rig = await after(await oldStore(), { version: 4, migrations });
  const ann = await rig.join("ann");
  await ann.run("pay", { to: "bob", amount: 1 });
  await ann.run("stack", { at: "0,0", stone: "new" });
  await ann.run("survey");
  const next = await after(rig, { version: 4, migrations });
  const [again, bob, cat] = [await next.join("ann"), await next.join("bob"), await next.join("cat")];
  expect([again, bob, cat].map(({ row }) => row.economy.gold)).toEqual([993, 1006, 100]);
  expect(again.row).not.toHaveProperty("gameVersion");
  const [{ snapshot }] = await rig.store.loadChunks("market");
  expect(snapshot).toMatchObject({ gameVersion: 4, flags: { stones: ["old ann", "new"] } });
  await rig.store.resetScenario(planScenarioReset({ gameId: "market" }));
  expect((await rig.store.loadServer("market")).serverState.gameVersion).toBe(4);
});

test("the world's own row is migrated, as are players who are kept in it", async () => {
  const rules = { save: "none", topology: "rooms" };
  const rig = await after(await oldStore(rules), { ...rules, version: 2, migrations: { 2: migrations[2] } });
  await (await rig.join("ann")).run("earn");
  const next = await after(rig, { ...rules, version: 2, migrations: { 2: migrations[2] } });
  const ann = await next.join("ann");
  await ann.run("earn");
  expect(ann.row.economy.gold).toBe(992);
  expect((await next.store.loadServer("market")).serverState.session).toEqual({ upgrades: 1 });
});

test("a step is not given the stub in which a room keeps a visit's session", async () => {
  const first = openMarket({ runtime: market({ topology: "rooms" }) });
  await (await first.join("ann")).run("note", "hello");
  const rig = await after(first, { topology: "rooms", version: 2, migrations: { 2: { player: times(10) } } });
  expect((await rig.join("ann")).row).toMatchObject({ economy: { gold: 1000 }, session: { note: "hello" } });
});

test.each([
  ["throws", () => JSON.parse("{"), "JSON"],
  ["gives nothing", () => {}, "must give the next row"],
  ["changes the key", (row) => ({ ...row, chunkKey: "9,9" }), "must be its key"],
])("a row whose step %s stays as it was, and only what needs it is refused", async (_how, chunk, cause) => {
  const rig = await after(await oldStore(), { version: 2, migrations: { 2: { chunk } } });
  const before = await rig.store.loadChunks("market");
  const ann = await rig.join("ann");
  expect((await ann.run("stack", { at: "0,0" })).reason).toBe("store-unavailable");
  expect(await ann.run("earn")).toEqual({ ok: true });
  expect(rig.takeErrors()).toEqual([expect.stringMatching(`chunk "0,0".*migration to 2 failed.*${cause}`)]);
  expect(await rig.store.loadChunks("market")).toEqual(before);
});

test("an older version does not load what a newer one stored", async () => {
  const newer = await after(await oldStore(), { version: 3 });
  await (await newer.join("ann")).run("survey");
  const rig = await after(newer, { version: 2 });
  expect((await rig.join("ann")).joined.reason).toBe("world-unavailable");
  expect(rig.takeErrors()).toEqual([expect.stringContaining("from version 3")]);
});

test("wrong migrations are refused where they are written", () => {
  expect(() => market({ version: 2, migrations: { 3: {} } })).toThrow("migrations has the key 3");
  expect(() => market({ version: 2, migrations: { 2: { players: times(2) } } })).toThrow('"player"');
  expect(() => market({ version: 2, migrations: { 2: times(2) } })).toThrow("migrations[2]");
});
