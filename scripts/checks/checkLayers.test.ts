import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempTree } from "../testing/tempTree.fixture.js";
import { root } from "../workspace.js";
import { checkLayers } from "./checkLayers.js";

const check = (files) => checkLayers(tempTree(files));

test("core keeps to its layers", () => {
  expect(checkLayers(join(root, "packages/core/src"))).toEqual([]);
});

test.each([
  'import { a } from "../sim/a.js";',
  'import type { A } from "../sim/a.js";',
  'export * from "../sim/a.js";',
  'type A = import("../sim/a.js").A;',
  'const a = () => import("../sim/a.js");',
  'declare module "../sim/a.js" {}',
])("a higher row is out of reach of %s", (source) => {
  expect(check({ "state/b.ts": source })).toEqual(["state/b.ts (row 2) imports sim/a.js (row 3)"]);
});

test("a cycle among the folders of a row is reported at each of its imports", () => {
  const chain = { "ai/a.ts": 'import "../net/a.js";', "net/b.ts": 'import "../world/a.js";' };
  expect(check(chain)).toEqual([]);
  expect(check({ ...chain, "world/c.ts": 'import "../ai/z.js";' })).toEqual([
    "ai/a.ts imports net, which leads back to ai",
    "net/b.ts imports world, which leads back to net",
    "world/c.ts imports ai, which leads back to world",
  ]);
});

test("entry points import any layer, and no layer imports them", () => {
  expect(check({ "index.ts": 'import "./testing/a.js";', "entries/a.ts": 'import "../host/a.js";' })).toEqual([]);
  expect(check({ "testing/a.ts": 'import "../index.js"; import "../entries/a.js";' })).toEqual([
    "testing/a.ts imports the entry point index.js",
    "testing/a.ts imports the entry point entries/a.js",
  ]);
});

test("every file belongs to a layer", () => {
  expect(check({ "utils/a.ts": "", "host/a.ts": 'import "../../../ws/src/a.js";' })).toEqual([
    "host/a.ts imports ../../ws/src/a.js, which is in no layer",
    "utils/a.ts is in no layer",
  ]);
});

test("tests, fixtures and comments are exempt", () => {
  const upward = 'import "../host/a.js";';
  expect(check({ "base/a.test.ts": upward, "base/a.fixture.ts": upward, "base/a.ts": `// ${upward}` })).toEqual([]);
});
