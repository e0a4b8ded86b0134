import { expect, test } from "bun:test";
import { createClaimedStore } from "./createClaimedStore.js";
import { realDisk } from "./disk.js";
import { readLiveWorld } from "./readWorld.js";
import { commitOf, recordOf, useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();

function owner(compactAtBytes = () => Infinity) {
  const path = `${folder()}/world.jgw`;
  const claim = async () => ({ path, held: () => true, release: async () => {} });
  return { path, store: closing(createClaimedStore(claim, { disk: realDisk, compactAtBytes })) };
}

/** The disk, on which `meanwhile` happens after each reading of `path`. */
const interrupted = (path, meanwhile) => ({
  list: realDisk.list,
  read: (file) => realDisk.read(file).finally(() => file === path && meanwhile()),
});

test.each([
  ["a save replaces the journal", 1],
  ["the first save finishes", 0],
])("a reader starts again if %s under it", async (_what, saves) => {
  const { path, store } = owner();
  if (saves > 0) await store.save(recordOf(1, { a: 1 }));
  const later = [recordOf(2, { a: 2 })];
  const disk = interrupted(path, () => later.length > 0 && store.save(later.pop()));
  expect(await readLiveWorld(disk, path)).toEqual(recordOf(2, { a: 2 }));
});

test("a reader that is always overtaken gives up, and does not call it damage", async () => {
  const { path, store } = owner();
  let revision = 1;
  await store.save(recordOf(revision, {}));
  const disk = interrupted(path, () => store.save(recordOf(++revision, {})));
  await expect(readLiveWorld(disk, path)).rejects.toThrow("Try again");
});

test("amid commits and compactions, each reading is a whole revision and has all that was acknowledged", async () => {
  const { path, store } = owner(() => 500);
  await store.save(recordOf(1, { a: 1, b: 1 }));
  let acknowledged = 1;
  const writing = (async () => {
    for (; acknowledged < 300; acknowledged++) {
      const next = acknowledged + 1;
      await store.commit(commitOf(next, { a: next, b: next }));
    }
  })();
  while (acknowledged < 300) {
    const least = acknowledged;
    const record = await readLiveWorld(realDisk, path);
    expect(record).toEqual(recordOf(record.revision, { a: record.revision, b: record.revision }));
    expect(record.revision).toBeGreaterThanOrEqual(least);
  }
  await writing;
});
