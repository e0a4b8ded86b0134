import { formatBytes, formatCount, formatTable } from "../format.js";
import type { LoadReport } from "./runLoadTest.js";

const NAMES = { join: "join", ping: "ping", input: "input to motion", command: "command", frameGap: "between frames" };
const BUSY = 0.7;

/** A report as lines for people. */
export function describeReport(report: LoadReport): string[] {
  const { joined, bots, seconds, url, latencyMs, bytes, refusedCommands, testerLoad } = report;
  const latencies = Object.entries(NAMES).flatMap(([latency, name]) => {
    const found = latencyMs[latency as keyof typeof NAMES];
    if (!found) return [];
    const { p50, p90, p99, max, count } = found;
    return [[name, ...[p50, p90, p99, max].map((ms) => ms.toFixed(1)), formatCount(count)]];
  });
  const traffic = Object.entries(bytes).map(([way, { total, perBotPerSecond }]) => [
    way,
    `${formatBytes(perBotPerSecond)}/s`,
    `${formatBytes(total / seconds)}/s`,
    formatBytes(total),
  ]);
  const notes = refusedCommands.map(({ reason, count }) => `Commands refused as ${reason}: ${formatCount(count)}`);
  if (!latencyMs.input)
    notes.push("No bot was seen to start walking. If players must first ask to play, give --first-command.");
  if (testerLoad >= BUSY) {
    const share = Math.round(100 * testerLoad);
    notes.push(
      `This process was ${share}% busy, which adds to the latencies. Spread the bots over several runs at once.`,
    );
  }
  return [
    `${joined} of ${bots} bots, for ${seconds.toFixed(1)} s at ${url}`,
    "",
    ...formatTable([["milliseconds", "p50", "p90", "p99", "max", "samples"], ...latencies]),
    "",
    ...formatTable([["bytes", "each bot", "all bots", "total"], ...traffic]),
    ...(notes.length > 0 ? ["", ...notes] : []),
  ];
}

/** Why a run that is not `ok` is not. */
export function describeFaults({ faults, disconnections }: LoadReport): string {
  const lines = faults.map(({ reason, count }) => `${count} of the bots failed: ${reason}`);
  return [...lines, ...(disconnections > 0 ? [`Connections lost: ${disconnections}`] : [])].join("\n");
}
