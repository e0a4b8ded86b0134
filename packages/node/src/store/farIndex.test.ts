import { expect, test } from "bun:test";
import { setImmediate } from "node:timers/promises";
import { walkAmongCoins } from "./coinWalk.fixture.js";
import { fakeDisk, storeOn } from "./fakeDisk.fixture.js";
import { recordOf } from "./worlds.fixture.js";

const farRow = (key, value) => ({ table: "host:farChunks", key, chunk: `far:${key}`, value });

test("far chunks are found in the checkpoint and the journal, through compactions and a reopening", async () => {
  const disk = fakeDisk();
  const store = storeOn(disk, 1500);
  await store.save(recordOf(0, {}));
  const expected = new Map();
  for (let revision = 1; revision <= 80; revision++) {
    const [key, value] = [`${(7 * revision) % 11},0`, `${revision}`.repeat(60)];
    await store.commit({ baseRevision: revision - 1, revision, rows: [farRow(key, value)] });
    expected.set(key, value);
    if (revision === 50) await store.far.loadNear();
    // A compaction that has handed back the event loop goes on only when it turns.
    await setImmediate();
    expect(await Promise.all([...expected.keys(), "9,9"].map(store.far.read))).toEqual([
      ...expected.values(),
      undefined,
    ]);
  }
  await store.close();
  expect(await disk.list()).not.toContainEqual(expect.stringMatching(/journal-[12]$/));
});

test("a streamed world loses and doubles nothing through faults, compactions and restarts", async () => {
  const disk = fakeDisk();
  const coins = await walkAmongCoins(() => storeOn(disk, 1500));
  expect([coins.length, new Set(coins).size]).toEqual([8, 8]);
});
