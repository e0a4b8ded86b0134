// The body of `npm run endure`.
import { readFlags, wholeFlag } from "../flags.js";
import { startPostgres } from "../testing/startPostgres.js";
import { type EnduranceOptions, runEndurance } from "./runEndurance.js";

const VISITORS = 15;

// Exit handlers, which end Postgres, do not run on a signal by themselves.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const USAGE = "npm run endure -- [--minutes N] [--seed S]";

const { minutes, seed } = readFlags({ usage: USAGE, names: ["minutes", "seed"] }, (flags) => ({
  minutes: wholeFlag("minutes", flags.minutes ?? "30", 1),
  seed: flags.seed ?? String(Date.now()),
}));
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
