import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runWorldStoreConformance } from "@jgengine/core/testing";
import { fileWorldStore } from "./fileWorldStore.js";
import { commitOf, filesIn, recordOf, refusal, until, useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();
const storeIn = (dir) => closing(fileWorldStore(join(dir, "world.jgw")));

test("it passes the conformance suite", async () => {
  const dir = folder();
  const { skipped } = await runWorldStoreConformance((worldId) => fileWorldStore(join(dir, worldId)));
  expect(new Set(skipped.map(({ reason }) => reason))).toEqual(new Set(["The store has no claim."]));
});

test("ids and values come back exactly, through a save, a commit and a reopening", async () => {
  const store = storeIn(join(folder(), "new", "parents"));
  const odd = JSON.parse('{"__proto__":{"__proto__":1},"\\ud800":"\\udfff","\\u0000":"a\\u0000","":[-0,5e-324,null]}');
  expect(await store.load()).toBeNull();
  await store.save(recordOf(1, odd));
  await store.commit(commitOf(2, { "\ud801": odd }));
  await store.close();
  expect(await refusal(store.commit(commitOf(3, {})))).toMatch("this store is closed");
  expect(await store.load()).toStrictEqual(recordOf(2, { ...odd, "\ud801": odd }));
});

test("70,000 rows commit at once and are compacted, and one more change then costs under 100 bytes", async () => {
  const dir = folder();
  const store = storeIn(dir);
  const values = Object.fromEntries(Array.from({ length: 70_000 }, (_, i) => [`entity-${i}`, i]));
  await store.save(recordOf(1, {}));
  await store.commit(commitOf(2, values));
  await until(() => !readdirSync(dir).includes("world.jgw.journal-1"));
  const before = filesIn(dir);
  await store.commit(commitOf(3, { "entity-7": -1 }));
  const after = filesIn(dir);
  expect(after["world.jgw"].equals(before["world.jgw"])).toBe(true);
  expect(after["world.jgw.journal-2"].length - before["world.jgw.journal-2"].length).toBeLessThan(100);
  expect(await store.load()).toEqual(recordOf(3, { ...values, "entity-7": -1 }));
});

test("a stored revision never goes down", async () => {
  const dir = folder();
  const store = storeIn(dir);
  expect(await refusal(store.commit(commitOf(1, {})))).toMatch("a commit needs a saved world");
  await store.save(recordOf(5, { a: 1 }));
  expect(await refusal(store.commit(commitOf(5, {})))).toMatch("builds on revision 4, but 5 is stored");
  expect(await refusal(store.commit({ baseRevision: 5, revision: 4, rows: [] }))).toMatch("below the stored");
  expect(await refusal(store.save(recordOf(Number.NaN, {})))).toMatch("whole number from 0, not NaN");
  expect(await refusal(storeIn(dir).save(recordOf(4, {})))).toMatch("below the stored revision 5");
  expect(await store.load()).toEqual(recordOf(5, { a: 1 }));
});

test("a value that could not be read back is refused", async () => {
  const store = storeIn(folder());
  const nested = (levels) => (levels === 0 ? "leaf" : [nested(levels - 1)]);
  await store.save(recordOf(1, { deep: nested(76) }));
  expect(await refusal(store.commit(commitOf(2, { deep: nested(77) })))).toMatch('"deep" of "store" is circular');
  expect(await refusal(store.save(recordOf(2, { when: new Date(0) })))).toMatch("not plain data");
  expect(await store.load()).toEqual(recordOf(1, { deep: nested(76) }));
});

test("a later store on the same file takes over, even through a link, until the first loads again", async () => {
  const dir = folder();
  const link = join(folder(), "link");
  symlinkSync(dir, link, "junction");
  const [first, second] = [storeIn(dir), storeIn(link)];
  await first.save(recordOf(1, { a: 1 }));
  expect(await second.load()).toEqual(recordOf(1, { a: 1 }));
  expect(await refusal(first.commit(commitOf(2, {})))).toMatch("lost ownership");
  expect(await refusal(first.save(recordOf(2, {})))).toMatch("lost ownership");
  await first.close();
  await second.commit(commitOf(2, { a: 2 }));
  expect(await first.load()).toEqual(recordOf(2, { a: 2 }));
  expect(await refusal(second.commit(commitOf(3, {})))).toMatch("lost ownership");
});

test("a store whose folder was deleted acknowledges nothing", async () => {
  const dir = folder();
  const store = storeIn(dir);
  await store.save(recordOf(1, {}));
  rmSync(dir, { recursive: true });
  expect(await refusal(store.commit(commitOf(2, {})))).toMatch("lost ownership");
});

test("a foreign file is neither read nor replaced, and no lock stays behind", async () => {
  const dir = folder();
  writeFileSync(join(dir, "world.jgw"), "notes");
  const store = storeIn(dir);
  const message = `${join(dir, "world.jgw")} is not a JGengine checkpoint`;
  expect(await refusal(store.save(recordOf(1, {})))).toMatch(message);
  expect(await refusal(store.load())).toMatch(message);
  expect(await refusal(store.save(recordOf(1, {})))).toMatch(message);
  expect(readdirSync(dir)).toEqual(["world.jgw"]);
  expect(filesIn(dir)["world.jgw"].toString()).toBe("notes");
});

test("a path that is a folder, or no path, is named in the error", async () => {
  const dir = folder();
  mkdirSync(join(dir, "world.jgw"));
  expect(await refusal(storeIn(dir).load())).toMatch(/Cannot load .*world\.jgw: EISDIR/);
  expect(() => fileWorldStore("")).toThrow("fileWorldStore needs a path, not an empty string");
});
