// The parent's side. It runs on Bun, and the targets on Node, whose heap can be capped.
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../workspace.js";
import type { Job, News } from "./target.js";

/** What one target came to. */
export interface Tally {
  decoded: number;
  refused: number;
  readonly faults: { readonly seed: number; readonly problem: string }[];
}

const CAPS = { caseMs: 2000, memoryMb: 256 };
const BUNDLING = {
  target: "node",
  packages: "external",
  splitting: true,
  naming: { entry: "child.js" },
  plugins: [
    {
      name: "leave the modules of built packages, and their dependencies, where they are",
      setup: (build) =>
        void build.onResolve({ filter: /packages\/\w+\/(dist|node_modules)\// }, ({ path, importer }) => ({
          path: new URL(path, pathToFileURL(importer)).href,
          external: true,
        })),
    },
  ],
} satisfies Partial<Bun.BuildConfig>;

/** Fuzzes the targets that `entry` serves. A case that ends its process ends its target, and the others go on. */
export async function runFuzz(
  given: Omit<Job, keyof typeof CAPS> & Partial<Job>,
  entry: string = join(import.meta.dir, "child.ts"),
): Promise<Map<string, Tally>> {
  // It is inside the repository, so that the packages are found.
  mkdirSync(join(import.meta.dir, "dist"), { recursive: true });
  const outdir = mkdtempSync(join(import.meta.dir, "dist/run-"));
  try {
    await Bun.build({ ...BUNDLING, entrypoints: [entry], outdir });
    const tallies = new Map<string, Tally>();
    while (tallies.size < given.targets.length) {
      const targets = given.targets.slice(tallies.size);
      for (const [name, tally] of runChild(outdir, { ...CAPS, ...given, targets })) tallies.set(name, tally);
    }
    return tallies;
  } finally {
    rmSync(outdir, { recursive: true });
  }
}

function runChild(folder: string, job: Job): Map<string, Tally> {
  const log = join(folder, "news");
  const output = openSync(log, "w");
  const args = [`--max-old-space-size=${job.memoryMb}`, join(folder, "child.js"), JSON.stringify(job)];
  const child = spawnSync("node", args, { cwd: root, stdio: ["ignore", output, "pipe"], encoding: "utf8" });
  const { status, stderr, error } = child;
  closeSync(output);
  if (job.shows) console.error(stderr);

  const tallies = new Map<string, Tally>();
  let current: { readonly tally: Tally; readonly seed: number } | undefined;
  let last: News | undefined;
  for (const line of readFileSync(log, "utf8").split("\n").slice(0, -1)) {
    last = JSON.parse(line) as News;
    if (last[0] === "case") {
      current = { tally: tallies.get(last[1]) ?? { decoded: 0, refused: 0, faults: [] }, seed: last[2] };
      tallies.set(last[1], current.tally);
    } else if (last[0] === "fault") current?.tally.faults.push({ seed: current.seed, problem: last[1] });
    else if (current) current.tally[last[0]]++;
  }
  if (!current) throw new Error(`The fuzzer did not start: ${error ?? stderr}`);
  if (status !== 0 && last?.[0] !== "fault")
    current.tally.faults.push({ seed: current.seed, problem: causeOfEnd(status, stderr) });
  return tallies;
}

function causeOfEnd(status: number | null, stderr: string): string {
  if (stderr.includes("out of memory")) return "It runs out of memory.";
  // This is Node's status when it has nothing left to do, and is still waiting.
  return status === 13 ? "It hangs." : `It ends the process.\n${stderr.slice(-1500)}`;
}
