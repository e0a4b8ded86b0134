// The body of `npm run simulate`.
import { parseArgs } from "node:util";
import { messageOf } from "@jgengine/core/internal";
import { FLAWS, type Flaw } from "./flaws.js";
import { runSimulation } from "./runSimulation.js";

const USAGE = `Usage: npm run simulate -- [--seeds N] [--from S] [--flaw ${Object.keys(FLAWS).join("|")}]`;

const { seeds, from, flaw } = readOptions();
const totals = { faults: new Map<string, number>(), answers: new Map<string, number>() };
let failures = 0;
let simulatedMs = 0;
for (let seed = from; seed < from + seeds; seed++) {
  const report = await runSimulation(seed, flaw);
  for (const kind of ["faults", "answers"] as const) {
    for (const [name, count] of Object.entries(report[kind]))
      totals[kind].set(name, (totals[kind].get(name) ?? 0) + count);
  }
  simulatedMs += report.simulatedMs;
  if (report.problems.length > 0) failures++;
  for (const problem of report.problems.slice(0, 5)) console.log(`seed ${seed} FAILED: ${problem}`);
  if ((seed - from + 1) % 200 === 0) console.log(`${seed - from + 1} done`);
}
for (const [kind, counts] of Object.entries(totals)) {
  console.log(`${kind}: ${[...counts].map(([name, count]) => `${count} ${name}`).join(", ")}`);
}
console.log(`${seeds - failures} of ${seeds} seeds passed, in ${(simulatedMs / 3_600_000).toFixed(1)} simulated hours`);
process.exitCode = failures > 0 ? 1 : 0;

function readOptions(): { seeds: number; from: number; flaw?: Flaw } {
  try {
    const text = { type: "string" } as const;
    const { seeds = "100", from = "0", flaw } = parseArgs({ options: { seeds: text, from: text, flaw: text } }).values;
    if (!/^[1-9]\d{0,14}$/.test(seeds)) throw new Error(`--seeds must be a whole number from 1, not "${seeds}".`);
    if (!/^\d{1,15}$/.test(from)) throw new Error(`--from must be a whole number, not "${from}".`);
    if (flaw !== undefined && !Object.hasOwn(FLAWS, flaw)) throw new Error(`--flaw cannot be "${flaw}".`);
    return { seeds: Number(seeds), from: Number(from), flaw: flaw === undefined ? undefined : FLAWS[flaw] };
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    process.exit(2);
  }
}
