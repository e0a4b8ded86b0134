import { expect, test } from "bun:test";
import { tempTree } from "../testing/tempTree.fixture.js";
import { root } from "../workspace.js";
import { checkTested } from "./checkTested.js";

test("a test imports every value that a package supports", async () => {
  expect(await checkTested(root), "test each, or take it out of its entry").toEqual([]);
}, 30_000);

const exports = { "./a": "./dist/a.js", "./internal": "./dist/internal.js" };
const PACKAGE = {
  "packages/p/package.json": JSON.stringify({ name: "p", type: "module", exports }),
  "packages/p/dist/a.js": "export const jump = 1;",
  "packages/p/dist/internal.js": "export const plumbing = 1;",
};
const USE = 'import { jump } from "p/a";';
const TEST = "packages/p/src/a.test.ts";
const sample = (name, code) => `\`\`\`ts\n// ${name}\n${code}\n\`\`\`\n`;

test.each([
  ["a test", { [TEST]: USE }],
  ["a fixture, under another name", { "scripts/a.fixture.ts": 'import {\n  a,\n  jump as hop,\n} from "p/a";' }],
  ["a namespace", { [TEST]: 'import * as a from "p/a";\na.jump();' }],
  ["a run sample", { "a.md": sample("game.ts", USE) + sample("game.test.ts", 'import { a } from "./game.js";') }],
])("an export counts as tested through %s", async (_name, files) => {
  expect(await checkTested(tempTree({ ...PACKAGE, ...files }))).toEqual([]);
});

test.each([
  ["source", { "packages/p/src/b.ts": USE }],
  ["a comment, a string and a variable", { [TEST]: '// jump\nconst jump = "jump";' }],
  ["an import of its type", { [TEST]: 'import { type jump } from "p/a";\nimport type { jump } from "p/a";' }],
  ["a sample that nothing runs", { "a.md": sample("game.ts", USE) + sample("game.test.ts", "") }],
])("an export that is only in %s is reported", async (_name, files) => {
  expect(await checkTested(tempTree({ ...PACKAGE, ...files }))).toEqual(["no test imports jump of p/a"]);
});
