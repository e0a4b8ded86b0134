import { expect, test } from "bun:test";
import { join } from "node:path";
import { readSkills } from "../api/readSkills.js";
import { tempTree } from "../testing/tempTree.fixture.js";
import { root } from "../workspace.js";
import { checkLinks } from "./checkLinks.js";
import { lineOf, readPages } from "./readPages.js";

const skills = join(root, "skills");

test("every relative link and anchor of the repository leads somewhere", () => {
  expect(checkLinks(root)).toEqual([]);
});

test("a skill's links work when it is copied alone, and it sends no reader to the repository", () => {
  expect(readSkills(skills).flatMap(({ name }) => checkLinks(join(skills, name)))).toEqual([]);
  const mentions = readPages(skills).flatMap(({ path, nodes }) =>
    nodes.filter(({ value }) => /\b(docs|examples|packages)\//.test(value)).map((node) => `${path}:${lineOf(node)}`),
  );
  expect(mentions).toEqual([]);
});

test("each skill links to all of its pages", () => {
  for (const { name, recipes } of readSkills(skills)) {
    const guide = readPages(join(skills, name)).find(({ path }) => path === "SKILL.md");
    const pages = ["api.md", "capabilities.md", ...recipes.map(({ path }) => path)];
    const unlinked = pages.filter((page) => !guide.nodes.some(({ url }) => url === page));
    expect(unlinked, name).toEqual([]);
  }
});

test("a broken link is named with its page and line, and good ones and code are left alone", () => {
  const folder = tempTree({
    "docs/a b.md": "# The `ctx.time` clock\n\n## Twice\n\n## Twice\n\n```md\n# Fenced\n```",
    "README.md": [
      "# Top",
      "[ok](docs/a%20b.md#the-ctxtime-clock) [ok](docs/a%20b.md#twice-1) [ok](#top) [ok](docs) `[code](no.md)`",
      "[ok](https://example.com/no.md) ![picture](gone.png)",
      "[fenced](<docs/a b.md#fenced>) [here](#bottom)",
      "[up](../README.md)",
      "",
      "[named]: docs/b.md",
    ].join("\n"),
    "node_modules/p/README.md": "[theirs](gone.md)",
  });
  expect(checkLinks(folder)).toEqual([
    "README.md:3: gone.png leads to no file",
    "README.md:4: docs/a b.md#fenced leads to no heading",
    "README.md:4: #bottom leads to no heading",
    "README.md:5: ../README.md leads out of the folder",
    "README.md:7: docs/b.md leads to no file",
  ]);
});
