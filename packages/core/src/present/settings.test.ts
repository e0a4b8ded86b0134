import { expect, test } from "bun:test";
import { createSettingsStore } from "./settings.js";

function memory(entries = []) {
  const items = new Map(entries);
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

test("choices are kept by game, and defaults are not", () => {
  const storage = memory();
  const first = createSettingsStore({ storage, game: "a", defaults: { reducedMotion: true } });
  first.set({ volumes: { music: 0.5 }, bindings: { jump: ["KeyJ"] } });
  first.set({ volumes: { master: 0 }, bindings: { fire: [] } });
  expect(createSettingsStore({ storage, game: "a" }).get()).toEqual({ ...first.get(), reducedMotion: false });
  expect(first.get()).toMatchObject({ volumes: { master: 0, music: 0.5 }, bindings: { jump: ["KeyJ"], fire: [] } });
  expect(createSettingsStore({ storage, game: "b" }).get().volumes).toEqual({ master: 1 });
});

test("listeners hear only of changes, and what did not change keeps its identity", () => {
  const { get, set, reset, subscribe } = createSettingsStore({ defaults: { graphics: "low" } });
  const heard = [];
  const stop = subscribe(({ graphics, muted }) => heard.push([graphics, muted]));
  const { bindings } = get();
  set({ muted: false });
  set({ muted: true, graphics: "high" });
  reset("graphics");
  reset();
  stop();
  set({ muted: true });
  expect(heard.join(" ")).toBe("high,true low,true low,false");
  expect(get().bindings).toBe(bindings);
});

test("junk in storage costs only the choices that it touches", () => {
  const load = (text) => createSettingsStore({ storage: memory([["jgengine:settings:", text]]) }).get();
  for (const junk of ["{", "null", "[1]", '{"volumes":3,"bindings":[],"muted":null}']) {
    expect(load(junk)).toEqual(createSettingsStore().get());
  }
  const { volumes, bindings, graphics, invertY } = load(
    '{"old":1,"graphics":"ultra","invertY":true,"volumes":{"sfx":9,"ui":0},"bindings":{"a":[1],"__proto__":["KeyP"]}}',
  );
  expect({ volumes, graphics, invertY }).toEqual({ volumes: { master: 1, ui: 0 }, graphics: "auto", invertY: true });
  expect(Object.entries(bindings)).toEqual([["__proto__", ["KeyP"]]]);
});

test("storage that throws is done without, and a wrong value is named and changes nothing", () => {
  const deny = () => {
    throw new Error("denied");
  };
  const store = createSettingsStore({ storage: { getItem: deny, setItem: deny } });
  store.set({ invertY: true });
  expect(() => store.set({ muted: true, volumes: { music: 2 } })).toThrow("volumes.music must be");
  expect(() => store.set({ mute: true })).toThrow('nearest is "muted"');
  expect(() => store.reset("sound")).toThrow('not "sound"');
  expect(store.get()).toMatchObject({ invertY: true, muted: false });
});
