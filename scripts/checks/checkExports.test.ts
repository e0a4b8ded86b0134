import { expect, test } from "bun:test";
import { tempTree } from "../testing/tempTree.fixture.js";
import { readWorkspaces } from "../workspace.js";
import { checkExports } from "./checkExports.js";

for (const workspace of readWorkspaces("packages/*")) {
  test(`every entry point of ${workspace.manifest.name} imports under Node`, () => {
    expect(checkExports(workspace)).toEqual([]);
  }, 30_000);
}

const main = { ".": "./dist/a.js" };

test.each([
  ["no map", undefined, {}, 'p has no exports map with a "." entry'],
  ["a wildcard", { ...main, "./*": "./dist/*.js" }, {}, "p/* must name one .js file"],
  ["conditions", { ".": { import: "./dist/a.js" } }, {}, "p must name one .js file"],
  ["a missing target", { ...main, "./b": "./dist/b.js" }, {}, "p/b lacks ./dist/b.js"],
  ["missing types", { ...main, "./b": "./dist/b.js" }, { "dist/b.js": "" }, "p/b lacks ./dist/b.d.ts"],
  ["a need for the DOM", main, { "dist/a.js": "document.title;" }, "p does not import under Node: document is not"],
  ["an import that ends the process", main, { "dist/a.js": "process.exit(3);" }, "Node did not exit cleanly"],
])("a package with %s is reported", (_name, exports, files, problem) => {
  const manifest = { name: "p", type: "module", exports };
  const folder = tempTree({ "package.json": JSON.stringify(manifest), "dist/a.js": "", "dist/a.d.ts": "", ...files });
  expect(checkExports({ folder, manifest })).toEqual([expect.stringContaining(problem)]);
});
