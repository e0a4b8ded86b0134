import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Report } from "./benchmark.js";

const BENCHMARKS: Record<string, () => Promise<{ run(): Promise<Report> }>> = {
  replication: () => import("./replication/run.js"),
  durability: () => import("./durability/run.js"),
  crowd: () => import("./crowd/run.js"),
  sim: () => import("./sim/run.js"),
  recording: () => import("./recording/run.js"),
  physics: () => import("./physics/run.js"),
  nav: () => import("./nav/run.js"),
  render: () => import("./render/run.js"),
  streaming: () => import("./streaming/run.js"),
  size: () => import("./size/run.js"),
};

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
  strict: false,
});
const unknown = [
  ...positionals.filter((name) => !Object.hasOwn(BENCHMARKS, name)),
  ...Object.keys(values).flatMap((flag) => (flag === "json" ? [] : [`--${flag}`])),
];
if (unknown.length > 0) {
  console.error(
    `Unknown argument "${unknown[0]}". Usage: npm run bench -- [${Object.keys(BENCHMARKS).join("|")}] [--json]`,
  );
  process.exit(2);
}

const rounded = (value: number): number => Number(value.toPrecision(4));
const all: Record<string, number> = {};
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  console.log(`\n${name}`);
  const { figures, targets, table } = await (await BENCHMARKS[name]()).run();
  printTable(table);
  printTable(
    Object.entries(targets).map(([figure, target]) => {
      const measured = figures[figure];
      const met = "atLeast" in target ? measured >= target.atLeast : measured <= target.atMost;
      const wanted = "atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
      return { figure, measured, target: wanted, result: met ? "met" : "MISSED" };
    }),
  );
  for (const [figure, value] of Object.entries(figures)) all[figure] = rounded(value);
}
if (values.json) console.log(JSON.stringify(all));

function printTable(rows: Report["table"]): void {
  const text = (cell: string | number): string => String(typeof cell === "number" ? rounded(cell) : cell);
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(text))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column] + 2))
        .join("")
        .trimEnd(),
    );
  console.log();
}
