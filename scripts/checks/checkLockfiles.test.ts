import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../workspace.js";
import { checkLockfiles } from "./checkLockfiles.js";

const lockfiles = {
  text: readFileSync(join(root, "bun.lock"), "utf8"),
  binary: readFileSync(join(root, "bun.lockb")),
  printedBinary: execFileSync(process.execPath, ["bun.lockb"], { cwd: root, encoding: "utf8" }),
};

test("the lockfiles agree and name no registry", () => {
  expect(checkLockfiles(lockfiles)).toEqual([]);
});

test("an address in either lockfile is reported", () => {
  const url = "https://registry.example/a.tgz";
  const text = lockfiles.text.replace('", "", {', `", "${url}", {`);
  const binary = Buffer.concat([lockfiles.binary, Buffer.from(url)]);
  expect(checkLockfiles({ ...lockfiles, text })).toContain("bun.lock holds a URL");
  expect(checkLockfiles({ ...lockfiles, binary })).toContain("bun.lockb holds a URL");
});

test.each([
  ["version", /\["turbo@/, '["turbo@9'],
  ["hash", /(\["turbo@.*sha512-)/, "$1x"],
])("a %s that differs is reported", (_name, pattern, replacement) => {
  const problems = checkLockfiles({ ...lockfiles, text: lockfiles.text.replace(pattern, replacement) });
  expect(problems).toContainEqual(expect.stringContaining("only bun.lock has turbo@"));
  expect(problems).toContainEqual(expect.stringContaining("only bun.lockb has turbo@"));
});
