// Inputs that once got past a parser. They are spelt out, as what a seed gives changes with the mutations.
import { expect, test } from "bun:test";
import { validateImportSpec } from "@jgengine/assets";
import { createDevtools } from "@jgengine/core/devtools/devtools";
import { journalledPersistence } from "@jgengine/core/internal";
import { createNavMesh } from "@jgengine/core/nav/navMesh";
import { asyncMemoryWorldStore, createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { replayRecording } from "@jgengine/core/runtime/replay";
import { parseSpriteAtlas, parseTilemap } from "@jgengine/core/sprites";
import { matcherOf } from "../../packages/assets/dist/matcherOf.js";
import { writeSaveText } from "../../packages/core/dist/persist/saveText.js";
import { fair } from "./targets/fair.js";
import { overhear } from "./targets/messages.js";

const DEEP = JSON.parse("[".repeat(100_000) + "]".repeat(100_000));
const frame = { frame: { x: 0, y: 0, w: 1, h: 1 } };

test.each([
  ["a deep list", DEEP, "a list"],
  ["an object with no way to be text", { toString: 1 }, "an object"],
])("%s is refused by the name of its place", (_, value, found) => {
  const atlasWith = (entry) => () => parseSpriteAtlas({ frames: [{ ...frame, ...entry }] });
  expect(atlasWith({ filename: value })).toThrow(`filename must be a string, not ${found}.`);
  expect(atlasWith({ rotated: value })).toThrow(`rotated must be one of true, false, not ${found}.`);
  expect(atlasWith({ duration: value })).toThrow(`duration must be a finite number of at least 1, not ${found}.`);
});

test("a map's 300,000 blank lines, its 150,000 rows, and as long a list for a legend", () => {
  expect(parseTilemap(`${"\n".repeat(300_000)} #\n`, { "#": 1 }).tiles).toEqual([{ x: 0, y: 0, frame: 1 }]);
  expect(() => parseTilemap(`#\n..\n${".\n".repeat(150_000)}`, { "#": 1 })).toThrow("ragged");
  expect(() => parseTilemap("#", Array(150_000).fill(1))).toThrow("legend must be an object");
});

test("a frame's name of 200,000 digits", () => {
  const frames = { [`${"9".repeat(200_000)}x`]: frame, a_2: frame, a_1: frame };
  expect(parseSpriteAtlas({ frames }).clips).toMatchObject({ a: { frames: [2, 1] } });
});

test("a navmesh of 5,000 floors, one above the other", () => {
  const floors = Array.from({ length: 5000 }, (_, floor) => 3 * floor);
  const vertices = floors.flatMap((y) => [0, y, 0, 9, y, 0, 0, y, 9]);
  const mesh = createNavMesh({ version: 1, vertices, polygons: floors.map((at) => [at, at + 1, at + 2]) });
  expect(mesh.heightAt([1, 300.2, 1])).toBe(300);
});

test.each([
  ["entities[0] must be an object", { entities: [null] }],
  ["The velocity of entity", { entities: [{ id: "a", position: [0, 0, 0] }] }],
  ["store[0] must be a key and a value", { store: [5] }],
  ["the clock must be", { tables: { clock: { visibility: "all", rows: [["now", { tick: { toString: 1 } }]] } } }],
  ["tables.a must be an object", { tables: { a: null } }],
  ["tables.a.rows must be a list", { tables: { a: { visibility: "all" } } }],
  ['The position of object "b"', { tables: { objects: { visibility: "near", rows: [["b", {}]] } } }],
])("a saved world with a right checksum, where %s", async (message, part) => {
  const record = { revision: 1, snapshot: { entities: [], stats: {}, store: [], tables: {}, ...part } };
  const text = writeSaveText({ kind: "jgengine-world", ...record }, 1);
  await expect(importWorld(asyncMemoryWorldStore(), text)).rejects.toThrow(message);
  const store = { load: () => record, save() {} };
  expect(() => createHostedWorldSession({ definition: fair, store })).toThrow(message);
});

test("a record whose key is not JSON", async () => {
  const snapshot = { recordsFormat: 1, tables: { servers: { visibility: "nobody", rows: [["{", 1]] } } };
  const records = journalledPersistence({ load: async () => ({ revision: 1, snapshot }) }, "records.jgr", () => 0);
  await expect(records.open()).rejects.toThrow("records.jgr holds a row that is not a record");
});

test.each([
  ["a hello with no result", /"result":\{"userId".*/, '"other":1}'],
  ["a user id that is not text", '"userId":"ann"', '"userId":[]'],
  ["a server id that is not text", '"serverId":"fair"', '"serverId":true'],
])("a host that answers with %s is left", async (_, from, to) => {
  expect((await overhear((text) => text.replace(from, to))).refusal).toBe("malformed-message");
});

test("a pattern of thirty stars", () => {
  const matches = matcherOf(`${"*a".repeat(30)}b`);
  expect([matches("a".repeat(60)), matches(`${"A".repeat(60)}b/c`), matches(`a/${"a".repeat(60)}b`)]).toEqual([
    false,
    true,
    false,
  ]);
});

test("an override whose initial value is a deep list", () => {
  const { controls, overrides } = createDevtools();
  controls.register("speed", 1);
  const { skipped } = overrides.apply({ version: 1, values: { speed: 2 }, initial: { speed: DEEP } });
  expect(skipped).toMatchObject([{ reason: "bad-value", detail: expect.stringContaining("initial value") }]);
});

test.each([
  ["version", { version: { toString: 1 } }, {}, "not-a-recording"],
  ["seed", {}, { seed: { toString: 1 } }, "damaged-recording"],
])("a recording whose %s has no way to be text", async (_, header, start, reason) => {
  const recording = [
    ["jgengine-recording", { format: 1, game: "fair", version: fair.version, part: 1, ...header }],
    ["start", { seed: 1, host: null, ...start }],
  ].map((line) => `${JSON.stringify(line)}\n`);
  expect(await replayRecording({ game: fair, recording })).toMatchObject({ ok: false, reason });
});

test("an import spec of 20,000 faults, each with its line", () => {
  expect(validateImportSpec(`{ "rules": [\n${"5,\r\n".repeat(20_000)}5] }`).at(-1).line).toBe(20_002);
});
