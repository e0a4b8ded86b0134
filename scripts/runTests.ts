// The body of `npm test`. Every step runs even if an earlier one failed, so that one run shows everything that is wrong.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { summarizeTests } from "./summarizeTests.js";
import { findFiles, root } from "./workspace.js";

const report = join(root, "test-results/junit.xml");
const failedSteps: string[] = [];

function passes(name: string, bunArgs: string[]): boolean {
  console.log(`\n== ${name}`);
  return spawnSync(process.execPath, bunArgs, { cwd: root, stdio: "inherit" }).status === 0;
}

function step(name: string, ...command: string[]): void {
  if (!passes(name, ["run", "--silent", ...command])) failedSteps.push(name);
}

step("build", "turbo", "run", "build");
step("lint", "biome", "check", "--error-on-warnings");
for (const project of ["scripts/tsconfig.json", ...findFiles("examples/*/tsconfig*.json")]) {
  step(`types of ${project}`, "tsc", "--noEmit", "--project", project);
}

rmSync(report, { force: true });
mkdirSync(dirname(report), { recursive: true });
const reporting = ["--only-failures", "--reporter=junit", `--reporter-outfile=${report}`];
const testsPassed = passes("tests", ["test", "--timeout=30000", ...reporting, ...process.argv.slice(2)]);

const { ok, lines } = summarizeTests({
  junit: existsSync(report) ? readFileSync(report, "utf8") : "",
  testsPassed,
  failedSteps,
  ci: process.env.CI === "true",
});
console.log(`\n${lines.join("\n")}`);
process.exitCode = ok ? 0 : 1;
