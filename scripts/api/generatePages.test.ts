import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../testing/tempTree.fixture.js";
import { findFiles, root } from "../workspace.js";
import { generatePages, isGeneratedPage } from "./generatePages.js";

const skill = (name) => ({ [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: About ${name}.\n---\n` });

function generate(index, files = {}) {
  const exports = { "./extra": "./dist/extra.js", ".": "./dist/index.js" };
  const { pages, problems } = generatePages(
    tempTree({
      "packages/core/package.json": JSON.stringify({ name: "p", exports }),
      "packages/core/dist/index.d.ts": index,
      "packages/core/dist/extra.d.ts": "export {};",
      ...skill("jgengine"),
      ...files,
    }),
  );
  const [api, capabilities] = ["api", "capabilities"].map((page) => pages.get(`skills/jgengine/${page}.md`));
  return { pages, problems, api, capabilities };
}

test("the committed pages are current, and every export is documented", () => {
  const { pages, problems } = generatePages(root);
  expect(problems).toEqual([]);
  const committed = (path) => existsSync(join(root, path)) && readFileSync(join(root, path), "utf8");
  const stale = [...pages.keys()].filter((path) => committed(path) !== pages.get(path));
  expect(stale, "run `npm run docs:api`").toEqual([]);
  expect(findFiles("skills/**/*.md").filter((path) => isGeneratedPage(path) && !pages.has(path))).toEqual([]);
}, 60_000);

test("an export without a doc comment is named, and a tag alone is no comment", () => {
  const { problems } = generate(`
    /** One. */
    export declare const a: 1;
    // Two.
    export declare const b: 2;
    /** @capability Count to three */
    export declare const c: 3;`);
  expect(problems).toEqual(["b of p has no doc comment", "c of p has no doc comment"]);
});

test("a symbol appears once, under the root if it is there, with its other paths and names", () => {
  const { api } = generate('export { walk as stroll, walk } from "./extra.js";', {
    "packages/core/dist/extra.d.ts":
      "/** Walks. */\nexport declare function walk(): void;\n/** Fast. */\nexport declare const run: 2;",
  });
  expect(api.split("\n\n").slice(3)).toEqual([
    "## p",
    "### walk",
    "Also from `p/extra`, as `stroll` from `p`.",
    "```ts\n/** Walks. */\nfunction walk(): void;\n```",
    "## p/extra",
    "### run",
    "```ts\n/** Fast. */\nconst run: 2;\n```\n",
  ]);
});

test("every field is listed, even those of an unexported base, but not what lies under a symbol key", () => {
  const fields = Array.from({ length: 200 }, (_, i) => `field${i}: number;`);
  const { api } = generate(`
    interface Unused {}
    interface Inner { secret: 1 }
    declare const KEY: unique symbol;
    interface Base { ${fields.join("")} [KEY]: Inner }
    /** A. */
    export interface A extends Base {}
    export {};`);
  expect(fields.filter((field) => !api.includes(field))).toEqual([]);
  expect(api).not.toMatch(/Unused|secret/);
});

test("a signature stands in the skill of its module alone, and the main skill and the index name it", () => {
  const index = 'export { flat } from "./world/features.js";';
  const features = { "packages/core/dist/world/features.d.ts": "/** Flat. */\nexport declare function flat(): void;" };
  const { pages, api } = generate(index, { ...features, ...skill("jgengine-world") });
  expect([...pages.keys()].filter((path) => pages.get(path).includes("function flat"))).toEqual([
    "skills/jgengine-world/api.md",
  ]);
  expect(api).toContain("## In the jgengine-world skill\n\n- `p`: `flat`");
  expect(pages.get("skills/api.md")).toContain("(jgengine-world/api.md).\n\n- `p`: `flat`");
  expect(generate(index, features).problems).toEqual(["flat belongs to jgengine-world, which has no SKILL.md"]);
});

test("a tag gives an import, a field or a path from ctx, and is left out of the signature", () => {
  const { capabilities, api, problems } = generate(`
/**
 * Walks.
 * @capability Walk | stroll
 * @capability Amble
 */
export declare function walk(): void;
interface Time {
    /** @capability Wait */
    after(): void;
}
/** A world. */
export interface GameContext { readonly game: { readonly time: Time | undefined } }
/** Options. */
export interface Options {
    /** @capability Hurry */
    fast?: boolean;
}
/** @capability Hide */
declare const unreached: 1;
export {};`);
  expect(capabilities.trim().split("\n").slice(-4)).toEqual([
    '| Amble | `import { walk } from "p"` |',
    "| Hurry | `fast`, of `Options` |",
    "| Wait | `ctx.game.time.after`, of `Time` |",
    '| Walk \\| stroll | `import { walk } from "p"` |',
  ]);
  expect(api).toContain("/** Walks. */\nfunction walk");
  expect(api).not.toContain("@capability");
  expect(problems).toEqual(['"@capability Hide" is on nothing that an export reaches']);
});

test("llms.txt lists each skill and recipe, and a skill that is named wrongly is refused", () => {
  const { pages } = generate("export {};", { "skills/jgengine/recipes/a.md": "# From A to B\n" });
  expect(pages.get("llms.txt")).toContain("- [jgengine](skills/jgengine/SKILL.md): About jgengine.");
  expect(pages.get("llms.txt")).toContain("- [From A to B](skills/jgengine/recipes/a.md)");
  expect(() => generate("export {};", { "skills/other/SKILL.md": "# No front matter" })).toThrow("other/SKILL.md must");
});
