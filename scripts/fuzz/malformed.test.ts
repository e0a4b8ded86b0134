// As findings.test.ts, for diffs, rows of databases, what a page reads and replies of a signalling endpoint.
import { expect, test } from "bun:test";
import { rewriteTunables } from "@jgengine/core/devtools/rewriteTunables";
import { encodeValue, snapshotOfRows } from "@jgengine/core/runtime/hostedWorldStore";
import { createWorldMirror } from "@jgengine/core/runtime/worldMirror";
import { diffSnapshots } from "@jgengine/core/runtime/worldReplication";
import { readPages } from "../../packages/convex/dist/hosted/pageStore.js";
import { keptPlace } from "../../packages/editor/dist/viewport/keptPlace.js";
import { extensionsOf } from "../../packages/shell/dist/models/extensionsOf.js";
import { loadWorld } from "../../packages/sql/dist/loadWorld.js";
import { openSignalling } from "../../packages/ws/dist/peer/openSignalling.js";
import { openFair, savedFair } from "./targets/fair.js";

test("a malformed diff is refused by the name of its fault", () => {
  const [mirror, saved] = [createWorldMirror(openFair().runner().context()), savedFair()];
  mirror.applyBaseline(1, saved);
  const [entity] = saved.entities;
  for (const [fields, message] of [
    [{ revision: "2" }, '"revision"'],
    [{ entities: [null] }, '"entities"'],
    [{ removedStore: undefined }, '"removedStore"'],
    [{ stats: { [entity.id]: { hp: null } } }, '"stats"'],
    [{ entities: [{ ...entity, velocity: null }] }, "The velocity of entity"],
    [{ tables: { objects: { visibility: "near", rows: [["a", null]], removed: [] } } }, "A placed object"],
  ]) {
    expect(() => mirror.applyDiff({ ...diffSnapshots(saved, saved, 2), ...fields })).toThrow(message);
  }
});

test("a damaged row of a database is called so", async () => {
  const read = (json) => readPages({}, [{ _id: "p1", page: { json } }]);
  await expect(read('{"table"')).rejects.toThrow("A stored value is damaged");
  for (const json of ["null", '{"table":"a","chunk":"","rows":[1]}', '{"table":[],"chunk":"","rows":[]}']) {
    await expect(read(json)).rejects.toThrow("p1 of jgWorldPages is damaged");
  }
  const rows = [{ summary: '{"version":1,"revision":1,"isSound":true}' }, { id: encodeValue(5), data: null }];
  await expect(loadWorld(async () => rows, { label: "w" })).rejects.toThrow("Cannot load w: the id of a row");
  expect(() => snapshotOfRows([{ table: "entities", key: "a", value: null }])).toThrow('stored entity "a"');
});

test("a tuned value that is too deep to print is skipped", () => {
  const value = JSON.parse("[".repeat(100_000) + "]".repeat(100_000));
  const { skipped } = rewriteTunables({ "a.ts": "export const T = { a: 1 };" }, [{ table: "T", key: "a", value }]);
  expect(skipped).toMatchObject([{ detail: expect.stringContaining("an array of 1") }]);
});

test.each(["1", "[null]"])("a model whose extensionsUsed is %s is refused by that name", (json) => {
  expect(() => extensionsOf(new TextEncoder().encode(`{"extensionsUsed":${json}}`).buffer)).toThrow("extensionsUsed");
});

test("an editor's kept place with null for a coordinate is not taken", () => {
  const placeOf = (y) => ({ position: [1, y, 3], target: [0, 0, 0] });
  globalThis.sessionStorage = { getItem: (key) => JSON.stringify(placeOf(key.endsWith("sound") ? 2 : null)) };
  const places = ["sound", "damaged"].map(keptPlace);
  delete globalThis.sessionStorage;
  expect(places).toEqual([placeOf(2), undefined]);
});

const FOUND = { t: "found", hostId: "a" };

test.each([
  ["lacks a field", [{ t: "hosting" }], []],
  ["refuses without a reason", [{ t: "refused", reason: {} }], []],
  ["answers twice", [FOUND, FOUND], [FOUND]],
])("a signalling endpoint that %s is left", async (_, replies, taken) => {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: (request, own) => void own.upgrade(request),
    websocket: { message: (socket) => void replies.map((reply) => socket.send(JSON.stringify(reply))) },
  });
  const heard = [];
  const { reason } = await new Promise((onEnd) =>
    openSignalling(
      `ws://127.0.0.1:${server.port}`,
      { v: 1, t: "ping" },
      { onMessage: (said) => heard.push(said), onEnd },
    ),
  );
  server.stop(true);
  expect([reason, heard]).toEqual(["malformed-message", taken]);
});
