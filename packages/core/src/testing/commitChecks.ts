import { FAR_CHUNKS } from "../persist/farChunks.js";
import { entityRow, tableRow } from "../persist/storedRows.js";
import type { HostedWorldStore, StoredRow } from "../persist/worldStore.js";
import { partsOf } from "../sim/snapshotParts.js";
import { expectRefused, expectSame, isRefused } from "./expectations.js";
import { Skip } from "./runChecks.js";
import { awkwardRows, entityAt, MANY, recordOf, storeRow } from "./sampleWorlds.js";
import { expectRecord, type StoreCheck, type StoreTrial } from "./storeTrial.js";

type Commit = (baseRevision: number, revision: number, rows: StoredRow[]) => Promise<void>;

async function openWith(trial: StoreTrial, saved: StoredRow[]): Promise<[HostedWorldStore, Commit]> {
  const store = await trial.open();
  if (!store.commit) throw new Skip("The store has no commit.");
  await store.save(recordOf(1, saved));
  return [store, async (baseRevision, revision, rows) => store.commit?.({ baseRevision, revision, rows })];
}

/** What a store that has `commit` must do. */
export const COMMIT_CHECKS: Record<string, StoreCheck> = {
  async "commits add, change and delete rows, and leave the others"(trial) {
    const [store, commit] = await openWith(trial, [storeRow("a", 1), storeRow("b", 1), storeRow("c", 1)]);
    await commit(1, 2, [storeRow("a", 2), storeRow("b", undefined), storeRow("d", 2), storeRow("e", 2)]);
    await commit(2, 10, [storeRow("d", undefined), storeRow("e", null), storeRow("never", undefined)]);
    await trial.expectStored(store, recordOf(10, [storeRow("a", 2), storeRow("c", 1), storeRow("e", null)]));
  },

  async "far chunks are read one at a time, and may be left out of a load"(trial) {
    const far = (key: string, value: unknown): StoredRow => tableRow(FAR_CHUNKS.name, "nobody", key, value);
    const [store, commit] = await openWith(trial, [storeRow("a", 1), far("0,0", "old"), far("0,1", "kept")]);
    if (!store.far) throw new Skip("The store has no far.");
    await commit(1, 2, [far("0,0", "newer"), far("1,1", "gone")]);
    await commit(2, 3, [far("0,0", "newest"), far("1,1", null)]);
    const values = await Promise.all(["0,0", "0,1", "1,1", "0,10"].map((key) => store.far?.read(key)));
    expectSame("far.read()", values, ["newest", "kept", null, undefined]);
    const near = [storeRow("a", 1)];
    const whole = recordOf(3, [...near, far("0,0", "newest"), far("0,1", "kept"), far("1,1", null)]);
    expectRecord("far.readWorld()", await store.far.readWorld(), whole);
    const loaded = await store.far.loadNear();
    const isWhole = loaded !== null && FAR_CHUNKS.name in partsOf(loaded.snapshot).tables;
    expectRecord("far.loadNear()", loaded, isWhole ? whole : recordOf(3, near));
  },

  async "a commit keeps any text and any plain value"(trial) {
    const [store, commit] = await openWith(trial, []);
    await commit(1, 2, awkwardRows());
    await trial.expectStored(store, recordOf(2, awkwardRows()));
  },

  async "a row is known by its table and key, whatever its chunk"(trial) {
    const [store, commit] = await openWith(trial, [entityAt("mover", 0), entityAt("leaver", 0)]);
    await commit(1, 2, [entityAt("mover", 5000), entityRow("leaver", null)]);
    await commit(2, 3, [entityAt("mover", 1)]);
    await trial.expectStored(store, recordOf(3, [entityAt("mover", 1)]));
  },

  async "a commit may keep the revision, or have no rows"(trial) {
    const [store, commit] = await openWith(trial, []);
    await commit(1, 1, [storeRow("a", 1)]);
    await commit(1, 1, [storeRow("a", 2)]);
    await commit(1, 2, []);
    await trial.expectStored(store, recordOf(2, [storeRow("a", 2)]));
  },

  async "a commit on any but the stored revision is refused"(trial) {
    for (const baseRevision of [1, 3]) {
      const store = await trial.open(recordOf(2, []), `-on-${baseRevision}`);
      if (!store.commit) throw new Skip("The store has no commit.");
      const commit = { baseRevision, revision: 4, rows: [] };
      await expectRefused(`With revision 2 stored, a commit on ${baseRevision}`, () => store.commit?.(commit));
    }
    const [store, commit] = await openWith(trial, []);
    await commit(1, 2, [storeRow("a", 2)]);
    await expectRefused("A second commit on revision 1", () => commit(1, 3, [storeRow("a", 3)]));
    await trial.expectStored(store, recordOf(2, [storeRow("a", 2)]));
  },

  async "a commit that fails stores none of its rows"(trial) {
    const [store, commit] = await openWith(trial, [storeRow("a", 1)]);
    const rows = [storeRow("a", 2), storeRow("b", 2n), storeRow("c", 2)];
    if (!(await isRefused(() => commit(1, 2, rows)))) throw new Skip("Even a bigint did not make commit fail.");
    await trial.expectStored(store, recordOf(1, [storeRow("a", 1)]));
  },

  async "a save replaces earlier commits, and later ones build on it"(trial) {
    const [store, commit] = await openWith(trial, []);
    await commit(1, 2, [storeRow("a", 2), storeRow("b", 2)]);
    await store.save(recordOf(2, [storeRow("a", 3)]));
    await commit(2, 3, [storeRow("c", 3)]);
    await trial.expectStored(store, recordOf(3, [storeRow("a", 3), storeRow("c", 3)]));
  },

  async "a commit takes 70,000 rows"(trial) {
    const [store, commit] = await openWith(trial, []);
    const rows = Array.from({ length: MANY }, (_, i) => storeRow(`key ${i}`, i));
    await commit(1, 2, rows);
    await trial.expectStored(store, recordOf(2, rows));
  },
};
