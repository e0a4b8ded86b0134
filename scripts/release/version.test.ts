import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkVersions } from "../checks/checkVersions.js";
import { tempTree } from "../testing/tempTree.fixture.js";
import { findFiles, readWorkspaces, root } from "../workspace.js";

const COPIED = ["package.json", "bun.lock", "CHANGELOG.md", "scripts/workspace.ts", ".changeset/config.json"];

test("one changeset moves every package and pin, the changelog and core's exports to one new version", async () => {
  const files = [...COPIED, ...findFiles("{packages,examples}/*/package.json"), ...findFiles("scripts/release/*")];
  const copy = tempTree({
    ...Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), "utf8")])),
    "packages/core/src/base/.keep": "",
    ".gitignore": "node_modules",
    ".changeset/one.md": '---\n"@jgengine/sql": major\n---\n\n### Migrate\n\n- Rename it.\n',
  });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"), "junction");
  const run = (program, ...args) => execFileSync(program, args, { cwd: copy, stdio: "pipe" });
  run("git", "init", "--initial-branch=main");
  run("git", "add", ".");
  run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Start");

  run(process.execPath, "scripts/release/version.ts");
  run("node", "scripts/release/writeReleaseModule.mjs");

  const manifests = (pattern, cwd = copy) => readWorkspaces(pattern, cwd).map(({ manifest }) => manifest);
  const next = `${Number.parseInt(manifests("packages/*", root)[0].version, 10) + 1}.0.0`;
  const users = [await Bun.file(join(copy, "package.json")).json(), ...manifests("examples/*")];
  expect(checkVersions(manifests("packages/*"), users)).toEqual([]);
  const { VERSION, CHANGELOG } = await import(join(copy, "packages/core/src/base/release.generated.ts"));
  expect(VERSION).toBe(next);
  expect(Object.keys(CHANGELOG)[0]).toBe(next);
  expect(CHANGELOG[next].migrate).toContain("Rename it.");
});
