import { expect, test } from "bun:test";
import { addRelease } from "./addRelease.js";
import { parseChangelog } from "./parseChangelog.mjs";

const FIRST = "## [1.0.0]\n\n### Migrate\n\nNothing to do.\n\n### Added\n\n- All of it.\n";
const before = `# Changelog\n\n## [Unreleased]\n\n### Fixed\n\n- A leak.\n\n${FIRST}`;
const release = (version, summaries) => addRelease(before, { version, date: "2030-01-31", summaries });

test("a release gathers its changesets and the unreleased notes, and leads with its steps", () => {
  const after = release("2.0.0", {
    plain: "Faster\nsaves.",
    headed: "### Removed\n\n- `old`.\n\n### Migrate\n\n- Use `new`.",
  });
  expect(after).toBe(`# Changelog

## [Unreleased]

## [2.0.0] - 2030-01-31

### Migrate

- Use \`new\`.

### Changed

- Faster
  saves.

### Removed

- \`old\`.

### Fixed

- A leak.

${FIRST}`);
});

test("a release without steps says so, and a code sample stays in its item", () => {
  const item = "Try this:\n\n```ts\nrun();\n```";
  const notes = parseChangelog(release("1.1.0", { a: item })).get("1.1.0");
  expect(notes).toMatchObject({ migrate: [], changed: [item], fixed: ["A leak."] });
});

test("what two changesets both say is noted once", () => {
  const notes = parseChangelog(release("1.1.0", { a: "Faster.", b: "Faster." })).get("1.1.0");
  expect(notes.changed).toEqual(["Faster."]);
});

test.each([
  ["2.0.0", { a: "Breaks things." }, "must give its steps"],
  ["1.0.0", {}, "already has 1.0.0"],
  ["1.1.0", { "typo.md": "### Fixes\n\n- One." }, 'typo.md has "### Fixes"'],
])("%s with %j is refused", (version, summaries, cause) => {
  expect(() => release(version, summaries)).toThrow(cause);
});

test.each([
  ["## 1.0.0\n", "must be like"],
  ["## [1.0.0]\n\n### Added\n\n- One.\n", 'must lead with "### Migrate"'],
  [FIRST + FIRST, "1.0.0 twice"],
  [`${FIRST}\nA stray line.\n`, "A stray line."],
  [`${FIRST}- Said again.\n- Another.\n- Said again.\n`, '"Said again." twice'],
])("the changelog %j is refused", (markdown, cause) => {
  expect(() => parseChangelog(markdown)).toThrow(cause);
});

test("a changelog with Windows line ends reads the same", () => {
  expect(parseChangelog(before.replaceAll("\n", "\r\n"))).toEqual(parseChangelog(before));
});
