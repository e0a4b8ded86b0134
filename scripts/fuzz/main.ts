// The body of `npm run fuzz`.
import { parseArgs } from "node:util";
import { messageOf } from "@jgengine/core/internal";
import { runFuzz } from "./runFuzz.js";
import type { Job } from "./target.js";
import { TARGETS } from "./targets.js";

const NAMES = Object.keys(TARGETS);
const USAGE = `Usage: npm run fuzz -- [target...] [--seconds N] [--seed S]\nThe targets are ${NAMES.join(", ")}.`;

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
  try {
    const text = { type: "string" } as const;
    const { values, positionals } = parseArgs({ options: { seconds: text, seed: text }, allowPositionals: true });
    const { seed = "0", seconds = "60" } = values;
    if (!/^\d{1,15}$/.test(seed)) throw new Error(`--seed must be a whole number, not "${seed}".`);
    if (!/^[1-9]\d{0,5}$/.test(seconds)) throw new Error(`--seconds must be a whole number from 1, not "${seconds}".`);
    const unknown = positionals.find((name) => !NAMES.includes(name));
    if (unknown !== undefined) throw new Error(`There is no target "${unknown}".`);
    const targets = positionals.length > 0 ? [...new Set(positionals)] : NAMES;
    const isRepeat = values.seed !== undefined && values.seconds === undefined;
    const extent = isRepeat ? { cases: 1, shows: true } : { cpuMs: (1000 * Number(seconds)) / targets.length };
    return { targets, seed: Number(seed), ...extent };
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    process.exit(2);
  }
}
