// The body of `npm run crash`.
import { parseArgs } from "node:util";
import { messageOf } from "@jgengine/core/internal";
import { DEPLOYMENTS } from "./deployments.js";
import { FLAWS } from "./flaws.js";
import { type CrashOptions, type CrashReport, runCrashTest } from "./runCrashTest.js";

const USAGE =
  `Usage: npm run crash -- [--kills N] [--seed S] [--store ${Object.keys(DEPLOYMENTS).join("|")}] ` +
  `[--flaw ${Object.keys(FLAWS).join("|")}]`;

// Exit handlers, which end the servers, do not run on a signal by themselves.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

for (const run of readRuns()) {
  console.log(`${run.store}: ${run.kills} kills, seed ${run.seed}${run.flaw ? `, with the flaw ${run.flaw}` : ""}`);
  const onProgress = (kills: number): void => void (kills % 50 === 0 && console.log(`  ${kills} done`));
  const problems = await runCrashTest({ ...run, onProgress }).then(print, (error) => [messageOf(error)]);
  console.log(problems.length === 0 ? "  passed" : problems.map((problem) => `  FAILED: ${problem}`).join("\n"));
  if (problems.length > 0) process.exitCode = 1;
}

function readRuns(): CrashOptions[] {
  try {
    const text = { type: "string" } as const;
    const { values } = parseArgs({ options: { kills: text, seed: text, store: text, flaw: text } });
    const { kills = "24", seed = String(Date.now()) } = values;
    if (!/^[1-9]\d*$/.test(kills)) throw new Error(`--kills must be a whole number from 1, not "${kills}".`);
    const flaw = values.flaw === undefined ? undefined : keyOf("--flaw", values.flaw, FLAWS);
    const stores = values.store === undefined ? Object.keys(DEPLOYMENTS) : [values.store];
    return stores.map((store) => ({ store: keyOf("--store", store, DEPLOYMENTS), kills: Number(kills), seed, flaw }));
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    process.exit(2);
  }
}

function keyOf<T extends object>(flag: string, value: string, choices: T): keyof T {
  if (Object.hasOwn(choices, value)) return value as keyof T;
  throw new Error(`${flag} cannot be "${value}".`);
}

function print({ recoveriesMs, answers, problems }: CrashReport): string[] {
  for (const [fault, times] of Object.entries(recoveriesMs)) {
    const sorted = times.map(Math.round).sort((a, b) => a - b);
    const spread = `median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`;
    console.log(`  ${fault}: ${times.length} times; until all clients were served again: ${spread}`);
  }
  const counts = Object.entries(answers).map(([answer, count]) => `${count} ${answer}`);
  console.log(`  transfers: ${counts.join(", ")}`);
  return problems;
}
