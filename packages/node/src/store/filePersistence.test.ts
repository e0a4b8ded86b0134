import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { journalledPersistence } from "@jgengine/core/internal";
import { runHostPersistenceConformance } from "@jgengine/core/testing";
import { createGameHost } from "@jgengine/ws";
import { points, RecordsTrial } from "../../../core/src/testing/records/recordsTrial.js";
import { createClaimedStore } from "./createClaimedStore.js";
import { realDisk } from "./disk.js";
import { filePersistence } from "./filePersistence.js";
import { fileWorldPersistence } from "./fileWorldPersistence.js";
import { fileWorldStore } from "./fileWorldStore.js";
import { listFileWorlds } from "./listFileWorlds.js";
import { filesIn, recordOf, refusal, until, useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();
const sample = new RecordsTrial(null, "sample");
const journalIn = (dir) =>
  join(
    dir,
    readdirSync(dir).find((name) => name.includes(".journal-")),
  );

/** Records in `dir` whose every sync of a file goes through `onSync`. */
function recordsWith(dir, onSync, compactAtBytes = () => Infinity) {
  const open = async (...call) => {
    const file = await realDisk.open(...call);
    return { ...file, sync: () => onSync(file.sync) };
  };
  const claim = async () => ({ path: join(dir, "records.jgr"), held: () => true, release: async () => {} });
  const store = createClaimedStore(claim, { disk: { ...realDisk, open }, compactAtBytes });
  return closing(journalledPersistence(store, "the records", Date.now));
}

test("filePersistence passes the conformance suite", async () => {
  const dir = folder();
  const { skipped } = await runHostPersistenceConformance((name) => filePersistence(join(dir, name)));
  expect(new Set(skipped.map(({ reason }) => reason))).toEqual(new Set(["The persistence has no claim."]));
});

test("a world persistence's records make no file until they are written, share its lock, and close with it", async () => {
  const dir = join(folder(), "data");
  const worlds = closing(fileWorldPersistence(dir));
  expect([typeof worlds.records.savePlan, existsSync(dir)]).toEqual(["function", false]);
  await worlds.records.listServers("game");
  expect(filesIn(dir)).toEqual({});

  await worlds.store({ gameId: "records", serverId: "jgr" }).save(recordOf(1, {}));
  await worlds.records.savePlan(sample.fullPlan(1));
  await worlds.records.close();
  const later = closing(filePersistence(dir));
  expect(await refusal(later.open())).toMatch("is in use by another running server");
  const unawaited = worlds.records.savePlan(sample.fullPlan(2));
  await worlds.close();
  await unawaited;
  await sample.expectFullPlans(later, 2);

  expect((await listFileWorlds(dir)).map(({ name }) => name)).toEqual(["records@jgr.jgw"]);
  expect(await refusal(listFileWorlds(join(dir, "records.jgr")))).toMatch("holds a host's records, and no live world");
});

test("the last host of a persistence to close frees its folder", async () => {
  const dir = folder();
  const [persistence, next] = [closing(filePersistence(dir)), closing(filePersistence(dir))];
  const hosts = [createGameHost({ persistence }), createGameHost({ persistence })];
  await hosts[0].joinServer({ userId: "ann", gameId: "game" });
  await hosts[0].close();
  expect(await refusal(next.open())).toMatch("is in use");
  await hosts[1].close();
  expect(await next.listServers("game")).toMatchObject([{ memberUserIds: ["ann"] }]);
});

test("a write appends what it changes, however much is stored", async () => {
  async function bytesOfOneMore(size) {
    const dir = folder();
    const records = closing(filePersistence(dir));
    const keys = Array.from({ length: size }, (_, n) => `${n},1`);
    const [chunks, leaderboard] = [keys.map((key) => sample.chunk(key, 0)), keys.map((key) => points(key, 1))];
    await records.savePlan(sample.plan({ chunks, leaderboard }));
    const feed = { serverId: "world", action: "chat", limit: 5000 };
    await Promise.all(keys.map((entry) => records.appendFeed({ ...feed, entry })));
    const before = statSync(journalIn(dir)).size;
    await records.savePlan(sample.fullPlan(1));
    await records.appendFeed({ ...feed, entry: "one more" });
    return statSync(journalIn(dir)).size - before;
  }
  expect(await bytesOfOneMore(400)).toBe(await bytesOfOneMore(150));
});

test("writes that overlap share a sync, and no read gives what is not yet synced", async () => {
  const waiting = [];
  let onSync = (sync) => sync();
  const records = recordsWith(folder(), (sync) => onSync(sync));
  await records.savePlan(sample.fullPlan(1));
  onSync = (sync) => new Promise((resolve) => waiting.push(() => resolve(sync())));

  const settled = [];
  const calls = [records.savePlan(sample.fullPlan(2))];
  await until(() => waiting.length === 1);
  for (let n = 3; n <= 20; n++) calls.push(records.savePlan(sample.fullPlan(n)));
  calls.push(records.loadServer(sample.serverId));
  for (const [index, call] of calls.entries()) call.then(() => settled.push(index));
  await new Promise(setImmediate);
  waiting[0]();
  await until(() => waiting.length === 2);
  expect(settled).toEqual([0]);
  waiting[1]();
  expect([(await Promise.all(calls)).at(-1).revision, waiting.length]).toEqual([20, 2]);
});

test.each([0, 1])("after %d plans, one whose sync fails is refused, and applies once when sent again", async (n) => {
  const dir = folder();
  let isFull = false;
  const records = recordsWith(dir, (sync) => (isFull ? Promise.reject(new Error("no space left")) : sync()));
  if (n === 1) await records.savePlan(sample.fullPlan(1));
  const plan = sample.fullPlan(n + 1, { id: "again" });
  isFull = true;
  const calls = [records.savePlan(plan), records.loadServer(sample.serverId)].map(refusal);
  for (const message of await Promise.all(calls)) expect(message).toMatch("no space left");
  isFull = false;
  await records.savePlan(plan);
  await records.close();
  await sample.expectFullPlans(closing(filePersistence(dir)), n + 1);
});

test("compaction keeps every record, and the journal short", async () => {
  const dir = folder();
  const records = recordsWith(
    dir,
    (sync) => sync(),
    () => 2000,
  );
  let plans = 0;
  while (!existsSync(join(dir, "records.jgr.journal-3"))) await records.savePlan(sample.fullPlan(++plans));
  await records.close();
  await sample.expectFullPlans(closing(filePersistence(dir)), plans);
});

test("a torn last write is dropped whole, and other damage is an error that changes nothing", async () => {
  const dir = folder();
  const records = closing(filePersistence(dir));
  for (const n of [1, 2, 3]) await records.savePlan(sample.fullPlan(n));
  await records.close();
  const journal = journalIn(dir);
  truncateSync(journal, statSync(journal).size - 20);
  await sample.expectFullPlans(records, 2);
  await records.close();

  writeFileSync(journal, readFileSync(journal).fill(7, 200, 210));
  const before = filesIn(dir);
  for (const call of [records.listServers("game"), records.savePlan(sample.fullPlan(3))].map(refusal)) {
    expect(await call).toMatch(`${journal} is damaged in the record at byte`);
  }
  expect(filesIn(dir)).toEqual(before);
});

test.each([
  [{}, "holds a live world, and not a host's records"],
  [{ recordsFormat: 2 }, "has records of format 2, and this version of JGengine reads format 1"],
])("a file with %j is not taken for records", async (snapshot, message) => {
  const dir = folder();
  const store = fileWorldStore(join(dir, "records.jgr"));
  await store.save({ revision: 1, snapshot }).finally(store.close);
  const before = filesIn(dir);
  expect(await refusal(closing(filePersistence(dir)).savePlan(sample.plan()))).toMatch(message);
  expect(filesIn(dir)).toEqual(before);
});
