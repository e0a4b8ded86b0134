import { expect, test } from "bun:test";
import { AWKWARD_STRINGS } from "../game/play.fixture.js";
import { localStorageSaveBackend, memorySaveBackend } from "./saveBackend.js";
import { createSaveStore } from "./saveStore.js";
import { manualTimers } from "./timers.fixture.js";

const KEY = 'jgengine:["save","default"]';

function open(backend, options = {}) {
  const timers = manualTimers();
  const reported = [];
  const store = createSaveStore({
    backend,
    initial: 0,
    scheduler: timers,
    onError: (error) => reported.push(error.message),
    ...options,
  });
  return { store, timers, reported };
}

async function savedBackend(value, options) {
  const backend = memorySaveBackend();
  const { store } = open(backend, options);
  store.set(value);
  await store.save();
  return backend;
}

test("a value comes back exactly", async () => {
  const value = { numbers: [-0, 0.1, 1e300], keyed: Object.fromEntries(AWKWARD_STRINGS.map((text) => [text, text])) };
  const { store } = open(await savedBackend(value));
  expect(await store.load()).toEqual({ ok: true, found: true });
  expect(store.value()).toEqual(value);
  expect(Object.hasOwn(store.value().keyed, "__proto__")).toBe(true);
  expect(() => store.set({ at: new Date() })).toThrow("save.at is a Date");
});

test("an autosave follows the first change, however many more come, and a manual store waits to be told", async () => {
  for (const [mode, expected] of [
    ["autosave", 3],
    ["manual", 0],
  ]) {
    const backend = memorySaveBackend();
    const { store, timers } = open(backend, { mode, autosaveMs: 500 });
    for (let i = 0; i < 3; i++) store.update((n) => n + 1);
    expect(timers.delays()).toEqual(mode === "manual" ? [] : [500]);
    timers.fire();
    await store.slots();
    const reader = open(backend).store;
    await reader.load();
    expect(reader.value()).toBe(expected);
  }
});

test("disposing makes the autosave that was waiting, and leaves no timer", async () => {
  const backend = memorySaveBackend();
  const { store, timers } = open(backend);
  const statuses = [];
  store.subscribe(() => statuses.push(store.status()));
  store.set(1);
  await store.dispose();
  store.set(2);
  expect([JSON.parse(await backend.read(KEY)).data, timers.delays(), statuses]).toEqual([
    1,
    [],
    ["idle", "saving", "saved", "saved"],
  ]);
});

test("slots of any name are kept apart, listed, switched between and cleared", async () => {
  const { store } = open(memorySaveBackend(), { slot: "first" });
  for (const [index, slot] of AWKWARD_STRINGS.entries()) {
    expect(await store.switchSlot(slot)).toEqual({ ok: true, found: false });
    store.set(index);
  }
  expect(await store.switchSlot("constructor")).toEqual({ ok: true, found: true });
  expect([store.slot(), store.value()]).toEqual(["constructor", 2]);
  await store.clear();
  expect((await store.slots()).slots).toEqual(AWKWARD_STRINGS.filter((slot) => slot !== "constructor").sort());
});

test("an older save is migrated as it loads", async () => {
  const { store } = open(await savedBackend(5), { version: 3, migrate: (coins, from) => ({ coins, from }) });
  await store.load();
  expect(store.value()).toEqual({ coins: 5, from: 1 });
});

const failingMigration = () => {
  throw new Error("no such item");
};

test.each([
  ["damaged-save", (text) => text.slice(0, -3), {}],
  ["damaged-save", (text) => text.replace('"data":5', '"data":6'), {}],
  ["damaged-save", () => "", {}],
  ["damaged-save", () => "[]", {}],
  ["newer-save", (text) => text.replace('"format":1', '"format":2'), {}],
  ["newer-save", (text) => text, { version: 0 }],
  ["migration-failed", (text) => text, { version: 2 }],
  ["migration-failed", (text) => text, { version: 2, migrate: failingMigration }],
])("a save that cannot be loaded is reported as %s, and kept until it is cleared", async (reason, damage, options) => {
  const backend = await savedBackend(5);
  const text = damage(await backend.read(KEY));
  await backend.write(KEY, text);
  const { store, reported } = open(backend, options);
  expect(await store.load()).toMatchObject({ ok: false, reason });
  expect([store.value(), store.status(), store.failure().reason, reported.length]).toEqual([0, "error", reason, 1]);
  store.set(9);
  expect([await store.flush(), await store.save()]).toMatchObject([{ reason }, { reason }]);
  expect(await backend.read(KEY)).toBe(text);
  await store.clear();
  expect(await store.save()).toEqual({ ok: true });
});

test("an autosave replaces neither a save that was never loaded nor one from another tab, but a deliberate save does", async () => {
  const backend = await savedBackend(5);
  const [one, two] = [open(backend).store, open(backend).store];
  one.set(6);
  expect((await one.flush()).reason).toBe("not-loaded");
  await two.load();
  expect(await one.save()).toEqual({ ok: true });
  two.set(7);
  expect((await two.flush()).reason).toBe("not-loaded");
  expect(JSON.parse(await backend.read(KEY)).data).toBe(6);
});

test("a full quota is reported, the old save is kept, and the change is saved once there is room", async () => {
  const items = new Map();
  let room = 200;
  const setItem = (key, value) => {
    if (value.length > room) throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    items.set(key, value);
  };
  const { store, reported } = open(localStorageSaveBackend({ getItem: (key) => items.get(key) ?? null, setItem }));
  await store.save();
  store.set("x".repeat(300));
  expect(await store.flush()).toMatchObject({ ok: false, reason: "quota-exceeded" });
  expect([JSON.parse(items.get(KEY)).data, reported]).toEqual([0, [expect.stringContaining("quota-exceeded")]]);
  room = 1000;
  await store.flush();
  expect(JSON.parse(items.get(KEY)).data).toHaveLength(300);
});

test("where there is no localStorage, that is the reason", async () => {
  const outcome = await open(localStorageSaveBackend()).store.load();
  expect(outcome).toEqual({ ok: false, reason: "storage-failed", detail: expect.stringContaining("no localStorage") });
});

test("a store that opens as another closes sees that one's last write", async () => {
  const backend = memorySaveBackend();
  const first = open(backend).store;
  first.set(7);
  void first.dispose();
  const second = open(backend).store;
  await second.load();
  expect(second.value()).toBe(7);
});

test("after a load that could not read, nothing is saved over the slot until it has been read", async () => {
  const backend = await savedBackend(7);
  let busy = true;
  const { store } = open({ ...backend, read: (key) => (busy ? Promise.reject(new Error("busy")) : backend.read(key)) });
  expect((await store.load()).reason).toBe("storage-failed");
  busy = false;
  expect((await store.save()).reason).toBe("not-loaded");
  await store.load();
  expect([store.value(), await store.save()]).toEqual([7, { ok: true }]);
});

test("a failed autosave is tried again, with no further change", async () => {
  const backend = memorySaveBackend();
  let full = true;
  const write = (key, text) => (full ? Promise.reject(new Error("full")) : backend.write(key, text));
  const { store, timers } = open({ ...backend, write });
  store.set(7);
  timers.fire();
  await store.slots();
  full = false;
  timers.fire();
  expect(await store.slots()).toEqual({ ok: true, slots: ["default"] });
});
