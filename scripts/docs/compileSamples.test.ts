import { expect, test } from "bun:test";
import { tempTree } from "../testing/tempTree.fixture.js";
import { compileSamples } from "./compileSamples.js";

const fence = (language, ...lines) => `\`\`\`${language}\n${lines.join("\n")}\n\`\`\`\n`;
const errorsOf = (pages) => compileSamples(tempTree(pages), tempTree({}));

test("a bad sample fails with its page and line, wherever it stands and in any of the languages", () => {
  const errors = errorsOf({
    "docs/bad.md": `# Bad\n\n${fence("ts", 'import { defineGame } from "@jgengine/core";', "", "defineGame({ nmae: 1 });")}`,
    "list.md": "1. Step\n\n   ```tsx\n   export const a = <p>{missing}</p>;\n   ```\n",
    "script.md": fence("js", 'import { nothing } from "@jgengine/node";') + fence("sh", "not code"),
    "shared.md": fence("ts", "const one = 1;") + fence("ts", "console.log(one);"),
  });
  expect(errors).toEqual([
    expect.stringMatching(/^docs\/bad\.md:6: TS\d+: .*'nmae'/),
    expect.stringMatching(/^list\.md:4: TS\d+: .*'missing'/),
    expect.stringMatching(/^script\.md:2: TS\d+: .*'nothing'/),
    expect.stringMatching(/^shared\.md:5: TS\d+: .*'one'/),
  ]);
});

test("a named sample can be imported on its page, and on a page that borrows it, but on no other", () => {
  const use = fence("ts", 'import { speed } from "./rules/speed.js";', "export const text: string = speed;");
  const errors = errorsOf({
    "a/lender.md": fence("ts", "// rules/speed.ts", "export const speed = 5;") + use,
    "b/borrower.md": `<!-- samples: ../a/lender.md -->\n\n${use}`,
    "c/stranger.md": use,
  });
  expect(errors).toEqual([
    expect.stringMatching(/^a\/lender\.md:7: .*'number' is not assignable/),
    expect.stringMatching(/^b\/borrower\.md:5: .*'number' is not assignable/),
    expect.stringMatching(/^c\/stranger\.md:2: .*Cannot find module/),
  ]);
});

test("one sample cannot hide another of its name, and a borrowed page must exist", () => {
  const sample = fence("ts", "// game.ts");
  expect(() => errorsOf({ "a.md": sample + sample })).toThrow("a.md:4: an earlier sample is also named game.ts");
  expect(() => errorsOf({ "a.md": "<!-- samples: b.md -->" })).toThrow("a.md:1: there is no page b.md");
});
