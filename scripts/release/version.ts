// The body of `npm run changeset -- version`, but for the lockfiles.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../workspace.js";
import { addRelease } from "./addRelease.js";

interface ReleasePlan {
  changesets: { id: string; summary: string }[];
  releases: { name: string; newVersion: string }[];
}

function changeset(...args: string[]): void {
  execFileSync(process.execPath, ["node_modules/@changesets/cli/bin.js", ...args], { cwd: root, stdio: "inherit" });
}

function readPlan(): ReleasePlan {
  const scratch = mkdtempSync(join(tmpdir(), "jgengine-release-"));
  try {
    changeset("status", "--output", join(scratch, "plan.json"));
    return JSON.parse(readFileSync(join(scratch, "plan.json"), "utf8"));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const { changesets, releases } = readPlan();
const version = releases.find(({ name }) => name === "@jgengine/core")?.newVersion;
if (!version) throw new Error("There is nothing to release. Record a change with `npm run changeset`.");

// Worked out first, so that notes which are refused leave every file as it was.
const changelogFile = join(root, "CHANGELOG.md");
const changelog = addRelease(readFileSync(changelogFile, "utf8"), {
  version,
  date: new Date().toISOString().slice(0, 10),
  summaries: Object.fromEntries(changesets.map(({ id, summary }) => [`.changeset/${id}.md`, summary])),
});
changeset("version");
writeFileSync(changelogFile, changelog);
console.log(`Every package is at ${version}.`);
