// bun.lock is the source of bun.lockb. Bun records registry addresses when it writes the binary form directly, so the
// versions and hashes travel through a yarn.lock from which the addresses have been removed.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findFiles, root } from "./workspace.js";

const scratch = mkdtempSync(join(tmpdir(), "jgengine-lockfile-"));

function install(...flags: string[]): void {
  execFileSync(process.execPath, ["install", "--ignore-scripts", ...flags], { cwd: scratch, stdio: "pipe" });
}

try {
  for (const file of ["package.json", "bun.lock", ...findFiles("{packages,examples}/*/package.json")]) {
    cpSync(join(root, file), join(scratch, file));
  }
  install("--yarn");

  const yarnLock = join(scratch, "yarn.lock");
  writeFileSync(yarnLock, readFileSync(yarnLock, "utf8").replace(/^ +resolved .*\n/gm, ""));
  for (const name of ["bun.lock", "node_modules"]) rmSync(join(scratch, name), { recursive: true });
  writeFileSync(join(scratch, "bunfig.toml"), "[install]\nsaveTextLockfile = false\n");
  install();

  writeFileSync(join(root, "bun.lockb"), readFileSync(join(scratch, "bun.lockb")));
  console.log("Wrote bun.lockb");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
