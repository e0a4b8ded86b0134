// The body of `npm test`. Every step runs even if an earlier one failed, so that one run shows everything that is wrong.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Lane, summarizeTests } from "./summarizeTests.js";
import { findFiles, root } from "./workspace.js";

/** These start first, so that no core is idle at the end. */
const SLOWEST = ["scripts/release", "packages/shell", "packages/cli", "packages/core", "packages/node", "packages/sql"];
/** Many tests wait for other processes, so one more lane than cores keeps them busy. */
const AT_ONCE = Math.min(availableParallelism() + 1, 6);

const reports = join(root, "test-results");
const failedSteps: string[] = [];

function passes(name: string, bunArgs: string[]): boolean {
  console.log(`\n== ${name}`);
  return spawnSync(process.execPath, bunArgs, { cwd: root, stdio: "inherit" }).status === 0;
}

function step(name: string, ...command: string[]): void {
  if (!passes(name, ["run", "--silent", ...command])) failedSteps.push(name);
}

/** Each workspace or folder of scripts that has tests, the slow ones first. */
function splitTests(): string[][] {
  const tests = ["packages/*/src", "examples/*/{src,convex}", "scripts"].flatMap((folder) =>
    findFiles(`${folder}/**/*.test.{ts,tsx}`),
  );
  const folders = tests.map((path) => path.split("/").slice(0, 2).join("/"));
  return [...new Set([...SLOWEST, ...folders])].map((path) => [`./${path}`]);
}

async function runLanes(waiting: readonly string[][]): Promise<Lane[]> {
  const lanes: Lane[] = [];
  const queue = waiting.entries();
  const work = async (): Promise<void> => {
    for (const [index, args] of queue) lanes.push(await runLane(args, index));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return lanes;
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
step("unused code", "knip-bun", "--no-config-hints");
for (const project of [
  "scripts/tsconfig.json",
  "packages/shell/bench/tsconfig.json",
  ...findFiles("examples/*/tsconfig*.json"),
]) {
  step(`types of ${project}`, "tsc", "--noEmit", "--project", project);
}

rmSync(reports, { recursive: true, force: true });
mkdirSync(reports);
console.log("\n== tests");
const given = process.argv.slice(2);
const lanes = await runLanes(given.length > 0 ? [given] : splitTests());

const { ok, lines } = summarizeTests({ lanes, failedSteps, ci: process.env.CI === "true" });
console.log(`\n${lines.join("\n")}`);
process.exitCode = ok ? 0 : 1;
