import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { bundleServer } from "../testing/bundleServer.js";
import { freePort } from "../testing/localServer.js";
import { EnduringHost } from "./enduringHost.js";
import { judge, type Reading, type Trend } from "./judge.js";
import { Visitors } from "./visitors.js";

/** One host's ordeal. */
export interface EnduranceOptions {
  readonly seconds: number;
  readonly visitors: number;
  readonly seed: string;
  /** A new process forgets its leaks, so only `reopen`, a new server in the same process, and `never` can show them. */
  readonly restart: "never" | "reopen" | "kill";
  /** Without it, worlds are in files. */
  readonly databaseUrl?: string;
  readonly leaks?: boolean;
}

/** What happened, and what is wrong. */
export interface EnduranceReport {
  readonly counts: Readonly<Record<string, number>>;
  readonly trends: readonly Trend[];
  readonly problems: readonly string[];
}

const READING_MS = 5000;
const MIN_READINGS = 8;
const READINGS_PER_RESTART = 6;

/** Has players join, leave and be cut off while a host runs and restarts, and watches what it holds. */
export async function runEndurance(options: EnduranceOptions): Promise<EnduranceReport> {
  const { seconds, restart, databaseUrl, leaks } = options;
  const folder = mkdtempSync(join(tmpdir(), "jgengine-endure-"));
  const script = await bundleServer(join(import.meta.dir, "server.ts"), folder);
  const port = await freePort();
  const store = databaseUrl ? { databaseUrl } : { folder: join(folder, "data") };
  const host = new EnduringHost(script, { port, store, leaks });
  try {
    await host.open();
    const visitors = new Visitors(`ws://127.0.0.1:${port}`, options.visitors, options.seed);
    const readings: Reading[] = [];
    const count = Math.max(MIN_READINGS, Math.round((seconds * 1000) / READING_MS));
    const startMs = performance.now();
    let restarts = 0;
    while (readings.length < count) {
      await pause(Math.max(0, startMs + ((readings.length + 1) * seconds * 1000) / count - performance.now()));
      readings.push(await host.read());
      if (restart === "never" || readings.length % READINGS_PER_RESTART !== 0) continue;
      if (restart === "kill") await host.kill();
      await host.open();
      restarts++;
    }
    await visitors.stop();
    const trends = judge(readings);
    const problems = [
      ...visitors.problems,
      ...trends.filter(({ isLevel }) => !isLevel).map(({ measure }) => `${measure} grew.`),
      ...(readings.some(({ failures }) => failures > 0) ? ["The server reported failures."] : []),
      ...(visitors.counts.commands < seconds ? ["Players were hardly served."] : []),
    ];
    return { counts: { ...visitors.counts, restarts }, trends, problems };
  } finally {
    await host.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
