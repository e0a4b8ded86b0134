import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../testing/tempTree.fixture.js";
import { readWorkspaces, root } from "../workspace.js";
import { API_REFERENCE_PATH, apiReference } from "./apiReference.js";

function referenceOf(index, extra = "export {};") {
  const folder = tempTree({
    "p/package.json": JSON.stringify({ name: "p", exports: { "./extra": "./dist/extra.js", ".": "./dist/index.js" } }),
    "p/dist/index.d.ts": index,
    "p/dist/extra.d.ts": extra,
  });
  return apiReference(readWorkspaces("*", folder));
}

test("the committed reference is current, and every export is documented", () => {
  const { markdown, undocumented } = apiReference(readWorkspaces("packages/*"));
  expect(undocumented).toEqual([]);
  const committed = readFileSync(join(root, API_REFERENCE_PATH), "utf8");
  expect(committed === markdown, `${API_REFERENCE_PATH} is out of date; run \`npm run docs:api\``).toBe(true);
}, 60_000);

test("an export without a doc comment is named", () => {
  const { undocumented } = referenceOf("/** One. */\nexport declare const a: 1;\n// Two.\nexport declare const b: 2;");
  expect(undocumented).toEqual(["b of p"]);
});

test("a symbol appears once, under the root if it is there, with its other paths and names", () => {
  const { markdown } = referenceOf(
    'export { walk as stroll, walk } from "./extra.js";',
    "/** Walks. */\nexport declare function walk(): void;\n/** Fast. */\nexport declare const run: 2;",
  );
  expect(markdown.split("\n\n").slice(2)).toEqual([
    "## p",
    "### walk",
    "Also from `p/extra`, as `stroll` from `p`.",
    "```ts\n/** Walks. */\nfunction walk(): void;\n```",
    "## p/extra",
    "### run",
    "```ts\n/** Fast. */\nconst run: 2;\n```\n",
  ]);
});

test("every field is listed, even those of an unexported base, so any change of signature shows", () => {
  const fields = Array.from({ length: 200 }, (_, i) => `field${i}: number;`);
  const { markdown } = referenceOf(
    `interface Unused {}\ninterface Base { ${fields.join("")} }\n/** A. */\nexport interface A extends Base {}\nexport {};`,
  );
  expect(fields.filter((field) => !markdown.includes(field))).toEqual([]);
  expect(markdown).not.toContain("Unused");
});
