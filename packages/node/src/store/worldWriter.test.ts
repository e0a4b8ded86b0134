import { afterAll, expect, spyOn, test } from "bun:test";
import { fakeDisk, loadFrom, storeOn } from "./fakeDisk.fixture.js";
import { commitOf, recordOf, refusal, until } from "./worlds.fixture.js";

const warning = spyOn(process, "emitWarning").mockImplementation(() => {});
afterAll(() => warning.mockRestore());

// Revision n writes one of five keys and deletes another, so a lost or half-applied commit shows.
const changeAt = (n) => ({ n, [`k${n % 5}`]: String(n).repeat(400), [`k${(n + 2) % 5}`]: undefined });
function worldAt(revision) {
  const values = Object.assign({}, ...Array.from({ length: revision }, (_, i) => changeAt(i + 1)));
  return recordOf(revision, Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)));
}

/** Saves, commits and reloads as a world would, with a whole save after a failure. */
async function play(disk, progress) {
  const store = storeOn(disk, 1500);
  let failed = false;
  for (let n = 1; n <= 24; n++) {
    try {
      if (n === 18) await store.load();
      progress.sent = n;
      await (failed || n % 12 === 1 ? store.save(worldAt(n)) : store.commit(commitOf(n, changeAt(n), `${n % 3},0`)));
      progress.acknowledged = n;
      failed = false;
    } catch {
      failed = true;
      if (n === 18) await store.load();
    }
  }
  await store.close();
}

function powerCuts(disk, progress, seed) {
  let state = seed;
  const coin = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >= 2 ** 31;
  };
  const choices = [() => false, () => true, (what) => what !== "sector", coin, coin, coin, coin];
  return choices.map((keep) => ({ ...progress, files: disk.afterPowerCut(keep) }));
}

async function expectRecovered({ files, sent, acknowledged }) {
  const record = await loadFrom(files);
  const revision = record?.revision ?? 0;
  expect(revision).toBeGreaterThanOrEqual(acknowledged);
  expect(revision).toBeLessThanOrEqual(sent);
  if (record) expect(record).toEqual(worldAt(revision));
}

async function saved(compactAtBytes) {
  const disk = fakeDisk();
  const store = storeOn(disk, compactAtBytes);
  await store.save(recordOf(1, { a: 1 }));
  return { disk, store };
}

const loadAfterPowerCut = (disk) => loadFrom(disk.afterPowerCut(() => false));

test("a power cut before any operation keeps all that was acknowledged, and the world can be saved again", async () => {
  const disk = fakeDisk();
  const progress = { sent: 0, acknowledged: 0 };
  const cuts = [];
  let switches = 0;
  disk.before = (operation) => {
    if (operation === "rename") switches++;
    cuts.push(...powerCuts(disk, progress, cuts.length));
  };
  // On a busy machine a compaction would use up its slice of time, and every commit would overtake it.
  const clock = spyOn(performance, "now").mockReturnValue(0);
  await play(disk, progress).finally(() => clock.mockRestore());
  expect(progress.acknowledged).toBe(24);
  expect(switches).toBeGreaterThan(3); // Two are saves, and the rest compactions.
  for (const cut of cuts) {
    await expectRecovered(cut);
    const rebooted = fakeDisk(cut.files);
    await storeOn(rebooted).save(worldAt(25));
    expect(await loadAfterPowerCut(rebooted)).toEqual(worldAt(25));
    expect(Object.keys(rebooted.files())).toHaveLength(2);
  }
});

test("when any one operation fails, nothing is falsely acknowledged and the world recovers", async () => {
  for (let failing = 0, count = Infinity; failing < count; failing++) {
    const disk = fakeDisk();
    const progress = { sent: 0, acknowledged: 0 };
    const cuts = [];
    count = 0;
    disk.before = () => {
      if (count++ === failing) throw new Error("EIO");
      if (count > failing && count < failing + 16) cuts.push(powerCuts(disk, progress, count)[count % 7]);
    };
    await play(disk, progress);
    expect(progress.acknowledged).toBeGreaterThanOrEqual(23);
    for (const cut of [...cuts, powerCuts(disk, progress, 0)[0]]) await expectRecovered(cut);
  }
});

test("a full disk refuses writes and keeps the world, and a save heals it once there is room", async () => {
  const { disk, store } = await saved();
  disk.capacity = 400;
  const big = { a: "x".repeat(500) };
  expect(await refusal(store.commit(commitOf(2, big)))).toMatch(/Cannot write .*world: ENOSPC/);
  expect(await refusal(store.save(recordOf(2, big)))).toMatch("ENOSPC");
  expect(Object.keys(disk.files()).sort()).toEqual(["world", "world.journal-1"]);
  expect(await loadFrom(disk.files())).toEqual(recordOf(1, { a: 1 }));
  disk.capacity = Infinity;
  expect(await refusal(store.commit(commitOf(2, big)))).toMatch("needs a whole save or a load");
  await store.save(recordOf(2, big));
  await store.commit(commitOf(3, { b: 1 }));
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(3, { ...big, b: 1 }));
});

test("what a load finds after a failed sync is made durable before more is built on it", async () => {
  const { disk, store } = await saved();
  disk.before = (operation) => (operation === "sync" ? Promise.reject(new Error("EIO")) : null);
  expect(await refusal(store.commit(commitOf(2, { a: 2 })))).toMatch("EIO");
  disk.before = () => {};
  expect(await store.load()).toEqual(recordOf(2, { a: 2 }));
  await store.commit(commitOf(3, { b: 1 }));
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(3, { a: 2, b: 1 }));
});

test("overlapping commits share one write and sync, and a stale one among them is refused alone", async () => {
  const { disk, store } = await saved();
  const operations = [];
  disk.before = (operation) => operations.push(operation);
  const outcomes = await Promise.allSettled([2, 3, 3, 4].map((n, i) => store.commit(commitOf(n, { [`c${i}`]: n }))));
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected", "fulfilled"]);
  expect(operations).toEqual(["write", "sync"]);
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(4, { a: 1, c0: 2, c1: 3, c3: 4 }));
});

test("overlapping calls of every kind take effect in the order they were made", async () => {
  const { store } = await saved();
  const [, , , middle, , , end] = await Promise.all([
    store.commit(commitOf(2, { a: 2 })),
    store.save(recordOf(3, { b: 3 })),
    store.commit(commitOf(4, { c: 4 })),
    store.load(),
    store.commit(commitOf(5, { b: undefined })),
    store.close(),
    store.load(),
  ]);
  expect(middle).toEqual(recordOf(4, { b: 3, c: 4 }));
  expect(end).toEqual(recordOf(5, { c: 4 }));
});

test("commits are acknowledged while a compaction is stuck, and carry over to its journal", async () => {
  const { disk, store } = await saved(0);
  const gate = Promise.withResolvers();
  disk.before = (operation, path) => (operation === "sync" && path.endsWith(".draft") ? gate.promise : null);
  await store.commit(commitOf(2, { a: 2 }));
  await until(() => disk.files()["world.draft"]);
  await store.commit(commitOf(3, { b: 3 }));
  gate.resolve();
  await until(() => !disk.files()["world.journal-1"]);
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(3, { a: 2, b: 3 }));
});

test("a compaction that finds no room warns, and commits go on", async () => {
  const { disk, store } = await saved(0);
  disk.before = (_, path) => (path.endsWith(".draft") ? Promise.reject(new Error("ENOSPC")) : null);
  warning.mockClear();
  await store.commit(commitOf(2, { a: 2 }));
  await until(() => warning.mock.calls.length > 0);
  expect(warning.mock.calls[0][0]).toMatch(/Could not compact .*world: ENOSPC/);
  await store.commit(commitOf(3, { a: 3 }));
  await store.close();
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(3, { a: 3 }));
});

test("a compaction that finds acknowledged bytes gone asks the live world for a whole save", async () => {
  const { disk, store } = await saved(0);
  disk.before = (operation) => operation === "read" && disk.files()["world.journal-1"].fill(0, 50);
  warning.mockClear();
  await store.commit(commitOf(2, { a: 2 }));
  await until(() => warning.mock.calls.length > 0);
  expect(await refusal(store.commit(commitOf(3, { a: 3 })))).toMatch(/needs a whole save.*is damaged/);
  await store.save(recordOf(3, { a: 3 }));
  expect(await loadAfterPowerCut(disk)).toEqual(recordOf(3, { a: 3 }));
});
