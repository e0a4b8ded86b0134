import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempTree } from "../testing/tempTree.fixture.js";
import { DEPENDENCY_FIELDS, readWorkspaces, root } from "../workspace.js";
import { checkPurity } from "./checkPurity.js";

const check = (source) => checkPurity(tempTree({ "a.ts": `${source}\nexport {};` }));

test("core's source is pure, but for the one file that holds the defaults of its arguments", () => {
  expect(checkPurity(join(root, "packages/core/src"))).toEqual([
    expect.stringMatching(/^base.platformDefaults\.ts:\d+ uses globalThis$/),
  ]);
}, 30_000);

test("core has no dependency", () => {
  const [{ manifest }] = readWorkspaces("packages/core");
  expect(DEPENDENCY_FIELDS.filter((field) => field in manifest)).toEqual([]);
});

test.each([
  ['import "node:fs";', "a.ts imports node:fs"],
  ['import type { Z } from "zod";', "a.ts imports zod"],
  ["const load = (name) => import(name);", "a.ts imports <name>"],
  ['/// <reference lib="dom" />', "a.ts imports dom"],
  ["Date.now();", "a.ts:1 uses Date"],
  ["const a = { performance };", "a.ts:1 uses performance"],
  ["globalThis.crypto;", "a.ts:1 uses globalThis"],
  ["class A extends EventTarget {}", "a.ts:1 uses EventTarget"],
  ["function f(console) {}\nconsole.log(1);", "a.ts:2 uses console"],
  ["declare const setTimeout: () => void;", "a.ts:1 uses an ambient declaration"],
  ["import.meta.url;", "a.ts:1 uses import.meta"],
  ["Math.random();", "a.ts:1 uses Math.random"],
  ["[1].map(Math.hypot);", "a.ts:1 uses Math.hypot"],
  ["const { sin } = Math;", "a.ts:1 uses Math"],
  ['Math["cos"](1);', "a.ts:1 uses Math"],
  ["2 ** 0.5;", "a.ts:1 uses **"],
  ["let a = 2; a **= 3;", "a.ts:1 uses **"],
  ['"a".localeCompare("b");', "a.ts:1 uses localeCompare"],
])("%j is refused", (source, problem) => {
  expect(check(source)).toEqual([problem]);
});

test("comments, strings, types, properties and local names are not mistaken for globals", () => {
  const source = `
    import { sin } from "./trig.js";
    /** Unlike Math.random() ** 2. */
    const process = (clock: { Date: Date }, setTimeout) => setTimeout(clock.Date, "Date.now()", { console: sin(1) });
    class A implements Disposable { declare b: typeof A.prototype; }
    process(Math.sqrt(Math.PI) as number, new Map<string, A>());`;
  expect(check(source)).toEqual([]);
});
