// The body of `npm run crash`.

import { messageOf } from "@jgengine/core/internal";
import { choiceFlag, readFlags, wholeFlag } from "../flags.js";
import { DEPLOYMENTS } from "./deployments.js";
import { FLAWS } from "./flaws.js";
import { type CrashOptions, type CrashReport, runCrashTest } from "./runCrashTest.js";

const USAGE =
  `npm run crash -- [--kills N] [--seed S] [--store ${Object.keys(DEPLOYMENTS).join("|")}] ` +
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
  return readFlags({ usage: USAGE, names: ["kills", "seed", "store", "flaw"] }, (flags) => {
    const { seed = String(Date.now()) } = flags;
    const kills = wholeFlag("kills", flags.kills ?? "24", 1);
    const flaw = flags.flaw === undefined ? undefined : choiceFlag("flaw", flags.flaw, FLAWS);
    const stores = flags.store === undefined ? Object.keys(DEPLOYMENTS) : [flags.store];
    return stores.map((store) => ({ store: choiceFlag("store", store, DEPLOYMENTS), kills, seed, flaw }));
  });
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
