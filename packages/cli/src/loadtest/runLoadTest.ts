import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Progress } from "../terminal.js";
import { type Latency, Measurements, type Percentiles } from "./measurements.js";
import { type Bot, type BotOptions, startBot } from "./startBot.js";

/** How many bots, and for how long. */
export interface LoadTestOptions extends BotOptions {
  readonly bots: number;
  readonly joinsPerSecond: number;
  /** The measured time, which starts once all have joined. */
  readonly seconds: number;
  /** One for each bot. Without them, bots are guests. */
  readonly tokens?: readonly string[];
}

/** What a run found. Bytes are those of messages, and are named from the bots' side. */
export interface LoadReport {
  /** Whether every bot joined, and kept its connection. */
  readonly ok: boolean;
  readonly url: string;
  readonly bots: number;
  readonly joined: number;
  readonly seconds: number;
  /** Null where there was no sample. */
  readonly latencyMs: Readonly<Record<Latency, Percentiles | null>>;
  readonly bytes: Readonly<Record<"received" | "sent", { readonly total: number; readonly perBotPerSecond: number }>>;
  readonly disconnections: number;
  /** The bots that were not let in, or were out at the end. */
  readonly faults: readonly Tally[];
  readonly refusedCommands: readonly Tally[];
  /** The share of the time in which this process was busy. Near 1, it adds to the latencies itself. */
  readonly testerLoad: number;
}

interface Tally {
  readonly reason: string;
  readonly count: number;
}

const HINTS: readonly [cause: RegExp, hint: string][] = [
  [/server response: (200|404)/, "Give the socket's whole address, which often ends in /ws."],
  [/^reload-required/, "Give the rules that the server runs, with --game <file>."],
  [/^unauthorized/, "If the server takes no guests, give its own tokens with --tokens <file>."],
];

/** Runs a test, and takes its bots out again. `signal` cuts it short. It throws if the first bot is not let in. */
export async function runLoadTest(
  options: LoadTestOptions,
  progress: Progress,
  signal: AbortSignal,
): Promise<LoadReport> {
  const { bots: wanted, joinsPerSecond, seconds, tokens, ...botOptions } = options;
  const measurements = new Measurements();
  const bots: Bot[] = [];
  const faults: string[] = [];
  const sleepUntil = (atMs: number): Promise<void> =>
    setTimeout(Math.max(0, atMs - performance.now()), undefined, { signal }).catch(() => {});
  // Where the server believes a claimed id, two runs at once would otherwise displace each other's bots.
  const run = randomBytes(3).toString("hex");
  async function join(index: number): Promise<void> {
    const bot = await startBot(botOptions, { userId: `bot-${run}-${index}`, token: tokens?.[index] }, measurements);
    if (typeof bot === "string") faults.push(bot);
    else bots.push(bot);
    progress.update(`${bots.length} of ${wanted} bots have joined`);
  }

  await join(0);
  if (bots.length === 0) {
    const hints = HINTS.flatMap(([cause, hint]) => (cause.test(faults[0]) ? [hint] : []));
    throw new Error([`Cannot join ${options.url}: ${faults[0]}`, ...hints].join("\n"));
  }
  const rampMs = performance.now();
  const joins: Promise<void>[] = [];
  for (let index = 1; index < wanted && !signal.aborted; index++) {
    joins.push(join(index));
    await sleepUntil(rampMs + (index * 1000) / joinsPerSecond);
  }
  await Promise.all(joins);

  const startMs = performance.now();
  const loopAtStart = performance.eventLoopUtilization();
  measurements.isMeasuring = true;
  for (let second = 1; second <= seconds && !signal.aborted; second++) {
    await sleepUntil(startMs + second * 1000);
    progress.update(`${bots.length} bots, ${second} of ${seconds} s`);
  }
  measurements.isMeasuring = false;
  const measuredSeconds = Math.max(1, Math.round(performance.now() - startMs)) / 1000;
  const traffic = (total: number): LoadReport["bytes"]["sent"] => ({
    total,
    perBotPerSecond: Math.round(total / bots.length / measuredSeconds),
  });
  faults.push(...bots.flatMap((bot) => bot.fault() ?? []));
  const { disconnections } = measurements;
  const report: LoadReport = {
    ok: faults.length === 0 && disconnections === 0,
    url: options.url,
    bots: wanted,
    joined: bots.length,
    seconds: measuredSeconds,
    latencyMs: {
      join: measurements.percentiles("join"),
      ping: measurements.percentiles("ping"),
      input: measurements.percentiles("input"),
      command: measurements.percentiles("command"),
      frameGap: measurements.percentiles("frameGap"),
    },
    bytes: { received: traffic(measurements.receivedBytes), sent: traffic(measurements.sentBytes) },
    disconnections,
    faults: [...new Set(faults)].map((reason) => ({ reason, count: faults.filter((each) => each === reason).length })),
    refusedCommands: [...measurements.refusedCommands].map(([reason, count]) => ({ reason, count })),
    testerLoad: Number(performance.eventLoopUtilization(loopAtStart).utilization.toFixed(2)),
  };
  await Promise.all(bots.map((bot) => bot.stop()));
  return report;
}
