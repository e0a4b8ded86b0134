// The body of `npm test`. Every step runs even if an earlier one failed, so that one run shows everything that is wrong.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Lane, summarizeTests } from "./summarizeTests.js";
import { findFiles, root } from "./workspace.js";

/** These run beside the others. They mostly wait for other processes, and draw little. */
const SECOND_LANE = ["scripts/release", "scripts/crash", "scripts/simulate", "packages/cli", "packages/sql"];

const reports = join(root, "test-results");
const failedSteps: string[] = [];

function passes(name: string, bunArgs: string[]): boolean {
  console.log(`\n== ${name}`);
  return spawnSync(process.execPath, bunArgs, { cwd: root, stdio: "inherit" }).status === 0;
}

function step(name: string, ...command: string[]): void {
  if (!passes(name, ["run", "--silent", ...command])) failedSteps.push(name);
}

function splitTests(): string[][] {
  const everything = ["packages", "examples", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder)).map((name) => `${folder}/${name}`),
  );
  const hasTests = (path: string): boolean => path.endsWith(".test.ts") || statSync(join(root, path)).isDirectory();
  const first = everything.filter((path) => hasTests(path) && !SECOND_LANE.includes(path));
  return [first, SECOND_LANE].map((paths) => paths.map((path) => `./${path}`));
}

async function runLane(args: string[], index: number): Promise<Lane> {
  const report = join(reports, `junit-${index + 1}.xml`);
  const reporting = ["--only-failures", "--reporter=junit", `--reporter-outfile=${report}`];
  const command = [process.execPath, "test", "--timeout=60000", ...reporting, ...args];
  const status = await Bun.spawn(command, { cwd: root, stdio: ["ignore", "inherit", "inherit"] }).exited;
  return { junit: existsSync(report) ? readFileSync(report, "utf8") : "", passed: status === 0 };
}

step("build", "turbo", "run", "build");
step("lint", "biome", "check", "--error-on-warnings");
for (const project of ["scripts/tsconfig.json", ...findFiles("examples/*/tsconfig*.json")]) {
  step(`types of ${project}`, "tsc", "--noEmit", "--project", project);
}

rmSync(reports, { recursive: true, force: true });
mkdirSync(reports);
console.log("\n== tests");
const given = process.argv.slice(2);
const lanes = await Promise.all((given.length > 0 ? [given] : splitTests()).map(runLane));

const { ok, lines } = summarizeTests({ lanes, failedSteps, ci: process.env.CI === "true" });
console.log(`\n${lines.join("\n")}`);
process.exitCode = ok ? 0 : 1;
