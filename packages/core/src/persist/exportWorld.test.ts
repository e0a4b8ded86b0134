import { expect, test } from "bun:test";
import { AWKWARD_STRINGS, play } from "../game/play.fixture.js";
import { exportWorld, importWorld } from "./exportWorld.js";
import { asyncMemoryWorldStore } from "./memoryWorldStore.js";
import { writeSaveText } from "./saveText.js";

function recordAt(revision) {
  const { ctx, entity } = play();
  for (const text of AWKWARD_STRINGS) entity.spawn(text, { id: text, meta: [-0, revision] });
  return { revision, snapshot: ctx.snapshot() };
}

const text = await exportWorld(asyncMemoryWorldStore(recordAt(7)));

test.each([
  ["as it is", text],
  ["as UTF-8 with a byte order mark and a Windows line end", Buffer.from(`\ufeff${text}\r\n`).toString()],
  ["indented", text.replaceAll(',"', ',\n  "')],
])("an export imports exactly, %s", async (_, file) => {
  const store = asyncMemoryWorldStore();
  await importWorld(store, file);
  expect(await store.load()).toEqual(recordAt(7));
});

test("an import replaces a world only when told to, and never lowers its revision", async () => {
  const store = asyncMemoryWorldStore(recordAt(50));
  await expect(importWorld(store, text)).rejects.toThrow("overwrite: true");
  expect(await store.load()).toEqual(recordAt(50));
  await importWorld(store, text, { overwrite: true });
  expect(await store.load()).toEqual({ ...recordAt(7), revision: 51 });
});

test.each(
  [
    [text.slice(0, -1), "cut short"],
    [text.replace('"revision":7', '"revision":8'), "checksum. If it was changed on purpose, pass edited: true"],
    [Buffer.from(`\ufeff${text}`, "utf16le").toString(), "Save it as UTF-8"],
    [writeSaveText({ coins: 3 }, 1), "not a world"],
    [Buffer.from(text), '"utf8"'],
  ].map(([file, message]) => ({ file, message })),
)("a bad file is refused, and nothing is written: $message", async ({ file, message }) => {
  const store = asyncMemoryWorldStore();
  await expect(importWorld(store, file)).rejects.toThrow(message);
  await expect(exportWorld(store)).rejects.toThrow("no world to export");
});

test("a world that a host owns is not imported over", async () => {
  const store = { ...asyncMemoryWorldStore(), claim: async () => ({ ok: false, leaseMs: 1 }) };
  await expect(importWorld(store, text, { overwrite: true })).rejects.toThrow("A host has this world");
});

test("a file that was changed by hand imports when that is declared", async () => {
  const store = asyncMemoryWorldStore();
  await importWorld(store, text.replace('"store":[]', '"store":[["motd","Grüße"]]'), { edited: true });
  expect(await store.load()).toEqual({
    revision: 7,
    snapshot: { ...recordAt(7).snapshot, store: [["motd", "Grüße"]] },
  });
});

test.each([
  ['"store":[]', '"store":[["a",1],["a",2]]', 'store["a"] is there twice'],
  ['"store":[]', '"store":[["a",1e999]]', 'store["a"] is Infinity'],
  ['"store":[]', '"store":[["a"]]', 'store["a"] is undefined'],
  ['"store":[]', '"store":[["a",1],]', "is not JSON"],
  ['"store":[]', '"store":[["a","Gr\ufffd\ufffde"]]', "not UTF-8"],
  ['"store":[]', '"stor":[]', "the lists entities and store"],
  ['"stats":{}', '"stats":{"ghost":{}}', 'stats for "ghost", but no such entity'],
  ['"rotationY":0', '"rotationY":"0"', 'rotationY of entity "" must be a finite number'],
  ['"rotationY":0', '"rotationY":0,"hiden":true', 'The nearest is "hidden"'],
  ['"revision":7', '"revision":"7"', "a whole number as its revision"],
  ['"version":1', '"version":2', "Its version is 2"],
  ['"format":1', '"format":2', "newer-save"],
])("an edit of %s to %s is refused by name, and the stored world stays", async (from, to, message) => {
  const store = asyncMemoryWorldStore(recordAt(50));
  await expect(importWorld(store, text.replace(from, to), { edited: true, overwrite: true })).rejects.toThrow(message);
  expect(await store.load()).toEqual(recordAt(50));
});
