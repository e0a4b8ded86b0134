import { expect, test } from "bun:test";
import { asyncMemoryWorldStore, memoryWorldStore } from "../persist/memoryWorldStore.js";
import { COMMIT_CHECKS } from "./commitChecks.js";
import { sharedStores, textStores } from "./flawedStores.fixture.js";
import { LEASE_CHECKS } from "./leaseChecks.js";
import { runWorldStoreConformance } from "./runWorldStoreConformance.js";
import { SAVE_CHECKS } from "./saveChecks.js";
import { StoreTrial } from "./storeTrial.js";

const pause = (store) => store.pause();
const reasonsOf = ({ skipped }) => [...new Set(skipped.map(({ reason }) => reason))];

test("a sound store with every method passes every check", async () => {
  const report = await runWorldStoreConformance(sharedStores(null, { leaseMs: 20 }), { pause });
  expect([report.passed.length, report.skipped]).toEqual([23, []]);
});

test("a store with only load and save passes, and is told what was skipped", async () => {
  const report = await runWorldStoreConformance(textStores());
  expect(report.passed).toEqual(Object.keys(SAVE_CHECKS));
  expect(reasonsOf(report)).toEqual([
    "The store has no commit.",
    "The store has no delete.",
    "The store has no claim.",
  ]);
});

test("the memory stores pass", async () => {
  const report = await runWorldStoreConformance(() => asyncMemoryWorldStore());
  expect(report.passed).toContain("a commit takes 70,000 rows");
  expect(reasonsOf(report)).toContain("The function takes no world id, so it cannot open a world twice.");
  expect((await runWorldStoreConformance(() => memoryWorldStore())).passed).toContain("worlds share nothing");
});

test("the error lists each failed check with the place that differs, and every store is closed", async () => {
  const [createStore, open] = [
    textStores({ write: (record) => JSON.stringify(record).replaceAll("\\u0000", "") }),
    new Set(),
  ];
  const error = await runWorldStoreConformance((id) => {
    const store = { ...createStore(id), close: async () => void open.delete(store) };
    open.add(store);
    return store;
  }).catch((thrown) => thrown);
  expect(error.message).toBe(
    "The store failed 1 of 9 checks.\n" +
      '- a save keeps any text and any plain value: load().snapshot.entities[1].id is "", but should be "\\u0000".',
  );
  expect([error.errors.length, open.size]).toEqual([1, 0]);
});

test("a store in place of a function, a function that gives none, and an unknown option are named", async () => {
  await expect(runWorldStoreConformance(memoryWorldStore())).rejects.toThrow("(worldId) => store");
  await expect(runWorldStoreConformance(() => ({}))).rejects.toThrow("must give a store");
  await expect(runWorldStoreConformance(textStores(), { paws: pause })).rejects.toThrow('The nearest is "pause"');
});

const wrapped = (change) => {
  const createStore = textStores();
  return (id) => ({ ...createStore(id), ...change(createStore(id)) });
};
const replacing = (replace) => textStores({ write: (record) => JSON.stringify(record, (_, value) => replace(value)) });
const BROKEN = {
  "gives undefined for nothing": () => wrapped((store) => ({ load: async () => (await store.load()) ?? undefined })),
  "forgets on restart": () => (id) => textStores()(id),
  "mixes worlds": () => textStores({ keyOf: () => "" }),
  "stores UTF-8": () => replacing((value) => (typeof value === "string" ? value.toWellFormed() : value)),
  "rounds numbers": () => replacing((value) => (typeof value === "number" ? Number(value.toPrecision(15)) : value)),
  "has 32-bit revisions": () =>
    textStores({ write: (record) => JSON.stringify({ ...record, revision: record.revision | 0 }) }),
  "empties before it writes": () =>
    wrapped((store) => ({ save: (record) => store.save({ revision: 0 }).then(() => store.save(record)) })),
  "writes at close": () =>
    wrapped((store) => {
      const held = [];
      return { save: async (record) => void held.push(record), close: async () => void held.forEach(store.save) };
    }),
};
const CHECKS = Object.entries({ ...SAVE_CHECKS, ...COMMIT_CHECKS, ...LEASE_CHECKS });

test.each([
  ["gives undefined for nothing", "never saved", "load() is undefined, but should be null"],
  ["forgets on restart", "a save keeps any text", "In a new store, load() is null"],
  ["mixes worlds", "share nothing", "load() is an object, but should be null"],
  ["stores UTF-8", "a save keeps any text", 'should be "\\ud800"'],
  ["rounds numbers", "a save keeps any text", "but should be 0.30000000000000004"],
  ["has 32-bit revisions", "any safe integer", "revision is -1"],
  ["empties before it writes", "a save that fails", "revision is 0"],
  ["writes at close", "not later or at close", "In a second store, load() is null"],
  ["merges saves", "even with an empty one", "entities is an array of 1"],
  ["merges saves", "replaces earlier commits", "store is an array of 3"],
  ["has 65,535 parameters", "a save takes 70,000", "too many parameters"],
  ["has 65,535 parameters", "a commit takes 70,000", "too many parameters"],
  ["joins table and key", "a commit keeps any text", "snapshot.tables"],
  ["ignores case", "a commit keeps any text", "entities is an array of 28"],
  ["cuts long keys", "a commit keeps any text", "entities is an array of 29"],
  ["keys by chunk", "whatever its chunk", "entities is an array of 2"],
  ["reads far chunks by prefix", "far chunks are read", "far.read()"],
  ["never deletes", "a running world", "entities is an array of 20"],
  ["deletes nulls", "add, change and delete", "store is an array of 2"],
  ["ignores the base", "any but the stored revision", "a commit on 1 was accepted"],
  ["accepts gaps", "any but the stored revision", "a commit on 3 was accepted"],
  ["skips a repeated revision", "may keep the revision", "store is an array of 0"],
  ["is not atomic", "a commit that fails", "is 2, but should be 1"],
  ["races", "fifty claims", "claims that won is 50"],
  ["hides the owner", "fifty claims", "ownerUrl is undefined"],
  ["never renews", "an idle owner", "claim().ok is true"],
  ["lets anyone release", "an idle owner", "claim().ok is true"],
  ["never releases", "close hands a world over", "After the owner has closed"],
  ["never expires", "paused past its lease", "still held after twice that time"],
  ["never fences", "paused past its lease", "former owner's commit was accepted"],
  ["fences only while another holds it", "paused past its lease", "after the next has left was accepted"],
  ["never tells", "paused past its lease", "onLost is 0"],
  ["tells twice", "paused past its lease", "onLost is 3"],
])("a store that %s fails the check of: %s", async (flaw, name, message) => {
  const [, check] = CHECKS.find(([each]) => each.includes(name));
  const createStore = BROKEN[flaw]?.() ?? sharedStores(flaw, { leaseMs: 20 });
  await expect(check(new StoreTrial(createStore, "world", pause))).rejects.toThrow(message);
});
