// The body of `npm run fuzz`.
import { readFlags, wholeFlag } from "../flags.js";
import { runFuzz } from "./runFuzz.js";
import type { Job } from "./target.js";
import { TARGETS } from "./targets.js";

const NAMES = Object.keys(TARGETS);
const USAGE = `npm run fuzz -- [target...] [--seconds N] [--seed S]\nThe targets are ${NAMES.join(", ")}.`;

const tallies = await runFuzz(readJob());
let inputs = 0;
for (const [name, { decoded, refused, faults }] of tallies) {
  inputs += decoded + refused + faults.length;
  console.log(`${name}: ${decoded} decoded, ${refused} refused, ${faults.length} failed`);
  // One seed for each place that throws is enough.
  const kinds = new Map([...faults].reverse().map((fault) => [fault.problem.split("\n")[1] ?? fault.problem, fault]));
  for (const { seed, problem } of kinds.values()) console.log(`  ${name} --seed ${seed} FAILED: ${problem}`);
  if (faults.length > 0) process.exitCode = 1;
}
console.log(`${inputs} inputs in all`);

function readJob(): Pick<Job, "targets" | "seed" | "cases" | "cpuMs" | "shows"> {
  return readFlags({ usage: USAGE, names: ["seconds", "seed"], allowPositionals: true }, (flags, positionals) => {
    const seed = wholeFlag("seed", flags.seed ?? "0", 0);
    const seconds = wholeFlag("seconds", flags.seconds ?? "60", 1);
    const unknown = positionals.find((name) => !NAMES.includes(name));
    if (unknown !== undefined) throw new Error(`There is no target "${unknown}".`);
    const targets = positionals.length > 0 ? [...new Set(positionals)] : NAMES;
    const isRepeat = flags.seed !== undefined && flags.seconds === undefined;
    const extent = isRepeat ? { cases: 1, shows: true } : { cpuMs: (1000 * seconds) / targets.length };
    return { targets, seed, ...extent };
  });
}
