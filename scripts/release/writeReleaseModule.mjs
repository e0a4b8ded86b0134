// Core's build starts here, so that its `VERSION` and `CHANGELOG` cannot fall behind their sources.
import { readFileSync, writeFileSync } from "node:fs";
import { parseChangelog } from "./parseChangelog.mjs";

const core = new URL("../../packages/core/", import.meta.url);
const { version } = JSON.parse(readFileSync(new URL("package.json", core), "utf8"));
const releases = parseChangelog(readFileSync(new URL("../../CHANGELOG.md", import.meta.url), "utf8"));
releases.delete("Unreleased");

writeFileSync(
  new URL("src/base/release.generated.ts", core),
  `// The build writes this from package.json and CHANGELOG.md.
import type { ChangelogEntry } from "./changelogEntry.js";

/** The version of this package, which all JGengine packages share. */
export const VERSION: string = ${JSON.stringify(version)};

/** The notes of each release by its version, newest first. */
export const CHANGELOG: Readonly<Record<string, ChangelogEntry>> = ${JSON.stringify(Object.fromEntries(releases), null, 2)};
`,
);
