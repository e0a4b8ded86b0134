import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Option } from "commander";

const LOCKFILES = [
  ["package-lock.json", "npm"],
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
];

/** What `installOption` adds to a command's options. */
export interface InstallOptions {
  readonly install: boolean;
}

/** The `--no-install` of a command that changes a project's dependencies. */
export function installOption(): Option {
  return new Option("--no-install", "write the files, and leave installing to you");
}

/** The package manager whose lockfile is in a folder, or nearest above it as in a workspace. */
export function packageManagerOf(project: string): string {
  const folder = resolve(project);
  const found = LOCKFILES.find(([file]) => existsSync(join(folder, file)))?.[1];
  return found ?? (folder === dirname(folder) ? "npm" : packageManagerOf(dirname(folder)));
}

/** Runs a package manager's install, whose output counts as progress. */
export function installDependencies(project: string, manager: string): void {
  console.error(`Running ${manager} install...`);
  // On Windows these are batch files, which need a shell.
  const shell = process.platform === "win32";
  const { status } = spawnSync(manager, ["install"], { cwd: project, shell, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    throw new Error(`The files are written, but \`${manager} install\` failed. Run it again in ${resolve(project)}.`);
  }
}
