import { expect, test } from "bun:test";
import {
  CONTROL_SCHEMA_VERSION,
  MAX_SCAN_DEPTH,
  MAX_SCAN_TARGETS,
  MAX_TABLE_ENTRIES,
  OVERRIDES_FORMAT_VERSION,
} from "../../entries/devtools.js";
import { createDevtools } from "../createDevtools.js";
import { rewriteTunables } from "../rewriteTunables.js";
import { normalizeColor } from "./normalizeColor.js";

test.each([
  ["slider", 5, {}, 6, "6"],
  ["toggle", true, {}, false, 0],
  ["color", "#f80", {}, "#00ff0080", "red"],
  ["text", "hi", {}, "#fff", 1],
  ["select", "a", { options: ["a", "b"] }, "b", "c"],
  ["enum", 1, { choices: [{ value: 1 }, { value: { n: 2 }, label: "Two" }] }, { n: 2 }, 2],
  ["vec2", [1, 2], {}, [3, 4], [1, 2, 3]],
  ["vec3", [1, 2, 3], {}, [3, 4, 5], [1, 2, Number.NaN]],
  ["vec4", [1, 2, 3, 4], {}, [3, 4, 5, 6], null],
  ["interval", { max: 2, min: 1 }, {}, { min: 0, max: 5 }, { min: 3, max: 2 }],
  ["angle", 1, { unit: "rad" }, -2, Infinity],
])("a %s takes its own form of value, and tells of each change", (kind, initial, options, next, junk) => {
  const { controls } = createDevtools();
  const heard = [];
  const control = controls.register("group/name", initial, { ...options, onChange: (value) => heard.push(value) });
  expect(controls.get("group/name")).toMatchObject({ kind, group: "group", label: "name", isChanged: false });
  expect(() => control.set(junk)).toThrow('Tunable "group/name"');
  control.set(next);
  control.set(next);
  expect(controls.deltas()).toEqual([{ table: "tunable", key: "group/name", value: next, initial }]);
  controls.resetAll();
  expect([heard, control.value, controls.deltas()]).toEqual([[next, initial], initial, []]);
});

test("only a declared range binds, and options that make no sense throw", () => {
  const { register } = createDevtools().controls;
  const [free, bound] = [register("free", 1), register("bound", [1, 2], { min: 0, max: 9.5, integer: true })];
  free.set(-1e6);
  bound.set([2.6, 20]);
  expect([free.value, bound.value]).toEqual([-1e6, [3, 9]]);
  expect(() => register("a", 5, { max: 4 })).toThrow("from -Infinity to 4, not 5");
  expect(() => register("a", 5, { mx: 4 })).toThrow('The nearest is "max"');
  expect(() => register("a", true, { min: 0 })).toThrow('as a toggle, has no option "min"');
  expect(() => register("a", "x", { kind: "select" })).toThrow("at least 1");
  expect(() => register("a", new Map())).toThrow("not a Map");
});

test("a tunable that is declared again stays tuned, unless its source changed", () => {
  const { register, list } = createDevtools().controls;
  const heard = [];
  register("a", 1, { onChange: () => heard.push("old") }).set(2);
  const again = register("a", 1, { onChange: () => heard.push("new") });
  expect(again.value).toBe(2);
  again.set(3);
  expect([heard, register("a", 4).value, list().length]).toEqual([["old", "new"], 4, 1]);
});

test("a module's tables are tuned in place, and the changes fit its source", () => {
  const source = (speed, y, count) =>
    `export const HERO = { speed: ${speed}, eye: [0, ${y}, 0], "a.b": { on: true }, waves: [{ count: ${count} }] };`;
  const exports = new Function(`${source(5, 1, 2).replace("export ", "")} return { HERO };`)();
  const { eye } = exports.HERO;
  const { discover, controls } = createDevtools();
  const names = discover.scanModule(exports, { "HERO.speed": { max: 8 } }).map(({ name }) => name);
  expect(names).toEqual(["HERO.speed", "HERO.eye", "HERO.a.b.on", "HERO.waves.0.count"]);
  controls.get("HERO.speed").set(9);
  controls.get("HERO.eye").set([0, 2, 0]);
  controls.get("HERO.waves.0.count").set(3);
  expect([exports.HERO.speed, eye]).toEqual([8, [0, 2, 0]]);
  discover.scanModule(exports, { "HERO.speed": { max: 8 } });
  expect(rewriteTunables({ a: source(5, 1, 2) }, controls.deltas()).changed).toEqual({ a: source(8, 2, 3) });
  expect(() => discover.scanModule(exports, { "HERO.sped": {} })).toThrow('"HERO.sped"');
});

test("a scan is bounded, runs no getter, and says what it passed over", () => {
  const { discover, controls } = createDevtools();
  const numbers = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, i]));
  const ODD = {
    get trap() {
      throw new Error("read");
    },
    map: new Map(),
    own: controls.register("own", 1),
    a: { b: { c: { d: { fifth: 1, e: { sixth: 1 } } } } },
  };
  ODD.self = ODD;
  const BIG = Array.from({ length: 20 }, () => numbers(63));
  const found = discover.scanModule({ ODD, BIG, WIDE: numbers(100), ICE: Object.freeze({ n: 1 }), SPEED: 5 });
  const count = (group) => found.filter((control) => control.group === group).length;
  expect(["ODD", "BIG", "WIDE", "ICE"].map(count)).toEqual([1, MAX_SCAN_TARGETS - 8, MAX_TABLE_ENTRIES, 0]);
  expect(discover.skipped().map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    "ODD.trap is a getter",
    "ODD.map is a Map",
    `ODD.a.b.c.d.e is more than ${MAX_SCAN_DEPTH} levels deep`,
    "ODD.self is the same object as ODD",
    "BIG has values beyond the first 512",
    "WIDE has entries beyond the first 64",
    "ICE.n is frozen",
    "SPEED is a constant. Put it in a table, or use tunable()",
  ]);
});

test("a bound variable is tuned, and written back", () => {
  let tint = "#F80";
  const { discover, controls } = createDevtools();
  const set = (value) => {
    tint = value;
  };
  expect(normalizeColor(tint)).toEqual({ rgb: "#ff8800", alpha: "" });
  discover.bind("tint", { get: () => tint, set }).set("#0008");
  expect(normalizeColor(tint)).toEqual({ rgb: "#000000", alpha: "88" });
  const { changed } = rewriteTunables({ a: 'export let tint = "#F80";' }, controls.deltas());
  expect(changed).toEqual({ a: 'export let tint = "#0008";' });
});

function toolsWith(values) {
  const tools = createDevtools();
  for (const [name, initial] of Object.entries(values)) tools.controls.register(name, initial, { max: 50 });
  return tools;
}

test("overrides survive JSON, and those that no longer fit are reported while the rest apply", () => {
  const before = toolsWith({ ["__proto__"]: 1, gone: 1, edited: 1, written: 1, junk: 1, high: 1, untouched: 1 });
  for (const control of before.controls.list().slice(0, -1)) control.set(2);
  const saved = JSON.parse(JSON.stringify(before.overrides.export()));
  expect([saved.version, Object.keys(saved.values).length]).toEqual([1, 6]);
  Object.assign(saved.values, { junk: "2", high: 51 });

  const after = toolsWith({ ["__proto__"]: 1, edited: 7, written: 2, junk: 1, high: 1 });
  const { applied, skipped } = after.overrides.apply(`\uFEFF${JSON.stringify(saved)}`);
  expect(skipped.map(({ id, reason }) => `${id} ${reason}`)).toEqual([
    "gone unknown-control",
    "edited stale",
    "junk bad-value",
    "high bad-value",
  ]);
  expect([applied, after.controls.list().map(({ value }) => value)]).toEqual([2, [2, 7, 2, 1, 1]]);
});

test.each([
  ["{", "not JSON"],
  [null, "not null"],
  [{ version: 2, values: { a: 2 } }, "version 2"],
  [{ values: { a: 2 } }, "version undefined"],
  [{ version: 1, values: [2] }, "objects by name"],
])("overrides of %j change nothing", (given, detail) => {
  const { overrides, controls } = toolsWith({ a: 1 });
  const skipped = [{ id: "", reason: "unreadable", detail: expect.stringContaining(detail) }];
  expect([overrides.apply(given), controls.deltas()]).toEqual([{ applied: 0, skipped }, []]);
});

test("overrides apply only at this release's version, and a snapshot gives that of its controls", () => {
  const tools = toolsWith({ a: 1 });
  const applied = (step) =>
    tools.overrides.apply({ version: OVERRIDES_FORMAT_VERSION + step, values: { a: 2 } }).applied;
  expect([-1, 1, 0].map(applied)).toEqual([0, 0, 1]);
  expect(tools.snapshot().controlSchemaVersion).toBe(CONTROL_SCHEMA_VERSION);
});
