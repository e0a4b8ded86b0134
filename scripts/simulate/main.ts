// The body of `npm run simulate`.
import { choiceFlag, readFlags, wholeFlag } from "../flags.js";
import { FLAWS } from "./flaws.js";
import { runSimulation } from "./runSimulation.js";

const USAGE = `npm run simulate -- [--seeds N] [--from S] [--flaw ${Object.keys(FLAWS).join("|")}]`;

const { seeds, from, flaw } = readFlags({ usage: USAGE, names: ["seeds", "from", "flaw"] }, (flags) => ({
  seeds: wholeFlag("seeds", flags.seeds ?? "100", 1),
  from: wholeFlag("from", flags.from ?? "0", 0),
  flaw: flags.flaw === undefined ? undefined : FLAWS[choiceFlag("flaw", flags.flaw, FLAWS)],
}));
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
