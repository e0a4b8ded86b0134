// The body of `npm run endure`.
import { parseArgs } from "node:util";
import { messageOf } from "@jgengine/core/internal";
import { startPostgres } from "../testing/startPostgres.js";
import { type EnduranceOptions, runEndurance } from "./runEndurance.js";

const VISITORS = 25;

// Exit handlers, which end Postgres, do not run on a signal by themselves.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const { minutes, seed } = readOptions();
const postgres = await startPostgres();
const hosts: Record<string, Pick<EnduranceOptions, "restart" | "databaseUrl">> = {
  "Files, never restarted": { restart: "never" },
  "Files, reopened in one process": { restart: "reopen" },
  "Files, killed": { restart: "kill" },
  "Postgres, reopened in one process": { restart: "reopen", databaseUrl: postgres.url },
};
console.log(`${Object.keys(hosts).length} hosts with ${VISITORS} players each for ${minutes} minutes, seed ${seed}`);
await Promise.all(
  Object.entries(hosts).map(async ([name, host]) => {
    const { counts, trends, problems } = await runEndurance({
      ...host,
      seconds: 60 * minutes,
      visitors: VISITORS,
      seed,
    });
    console.log(
      `\n${name}: ${Object.entries(counts)
        .map(([what, count]) => `${count} ${what}`)
        .join(", ")}`,
    );
    for (const { measure, early, late } of trends)
      console.log(`  ${measure}: ${Math.round(early)}, then ${Math.round(late)}`);
    console.log(problems.length === 0 ? "  passed" : problems.map((problem) => `  FAILED: ${problem}`).join("\n"));
    if (problems.length > 0) process.exitCode = 1;
  }),
);
await postgres.destroy();

function readOptions(): { minutes: number; seed: string } {
  try {
    const { values } = parseArgs({ options: { minutes: { type: "string" }, seed: { type: "string" } } });
    const { minutes = "30", seed = String(Date.now()) } = values;
    if (!/^[1-9]\d*$/.test(minutes)) throw new Error(`--minutes must be a whole number from 1, not "${minutes}".`);
    return { minutes: Number(minutes), seed };
  } catch (error) {
    console.error(`${messageOf(error)}\nUsage: npm run endure -- [--minutes N] [--seed S]`);
    process.exit(2);
  }
}
