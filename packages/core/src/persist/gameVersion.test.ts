import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHostedWorldSessionAsync } from "../host/hostedWorldSession.js";
import { asyncMemoryWorldStore } from "./memoryWorldStore.js";

const step = (name) => (ctx) => ctx.game.store.set("steps", [...(ctx.game.store.get("steps") ?? []), name]);
const migrations = { 2: step("two"), 3: step("three"), 4: step("four") };

async function visit(store, config) {
  const session = await createHostedWorldSessionAsync({ definition: defineGame({ name: "test", ...config }), store });
  await session.close();
  return session.runner().context().game.store.get("steps");
}

test("a save takes each step that it lacks, once, and a new world takes none", async () => {
  const store = asyncMemoryWorldStore();
  await visit(store, {});
  const { revision } = await store.load();
  expect(await visit(store, { version: 3, migrations: { 2: migrations[2], 3: migrations[3] } })).toEqual([
    "two",
    "three",
  ]);
  expect((await store.load()).revision).toBeGreaterThan(revision);
  for (let i = 0; i < 2; i++) expect(await visit(store, { version: 4, migrations })).toEqual(["two", "three", "four"]);
  const fresh = asyncMemoryWorldStore();
  for (let i = 0; i < 2; i++) expect(await visit(fresh, { version: 4, migrations })).toBeUndefined();
});

test.each([
  [{ version: 4, migrations: { ...migrations, 4: () => JSON.parse("{") } }, "the migration to 4 failed"],
  [{ version: 4, migrations: { ...migrations, 3: async () => {} } }, "must be synchronous"],
  [{ version: 4, migrations: { 3: migrations[3] } }, "no step to version 4"],
  [{}, 'from version 2 of "test", which is newer than this version, 1'],
])("a save that cannot be upgraded is left untouched, with the cause: %#", async (config, message) => {
  const store = asyncMemoryWorldStore();
  await visit(store, { version: 2 });
  const before = await store.load();
  await expect(visit(store, config)).rejects.toThrow(message);
  expect(await store.load()).toEqual(before);
});

test.each([
  [{ version: 0 }, "version"],
  [{ version: 1.5 }, "whole number"],
  [{ version: 2, migrations: { 1() {} } }, "the version that it upgrades to"],
  [{ migrations: { 2() {} } }, "up to the game's, 1"],
  [{ version: 2, migrations: { 2: "later" } }, "must be a function"],
])("a version or a migration that makes no sense fails when the game is defined: %#", (config, message) => {
  expect(() => defineGame({ name: "x", ...config })).toThrow(message);
});
