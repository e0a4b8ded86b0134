import { countIn, type Gauges, type ServerMetrics } from "./serverMetrics.js";

/** How far back the status page's charts go. */
export const HISTORY_MS = 300_000;
const SAMPLE_MS = 1000;

type Total = "sentBytes" | "receivedBytes" | "droppedTicks" | "refusals" | "failures" | "cpuPercent";
type Level = "players" | "connections" | "memoryBytes" | `${"tick" | "frame" | "save"}${"Mean" | "Longest"}Ms`;

/** About one second of a server. Totals are by the second, and a duration is NaN if there was none. */
export type Sample = Readonly<Record<Total | Level | "atMs", number>>;

/** A server's last five minutes. */
export class History {
  /** The oldest first, on the clock of `performance.now()`. */
  readonly samples: Sample[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly metrics: ServerMetrics,
    private readonly read: () => Gauges,
  ) {}

  start(): void {
    let before = this.totals();
    this.timer ??= setInterval(() => {
      const now = this.totals();
      this.add(now.atMs, (total) => ((now[total] - before[total]) * 1000) / (now.atMs - before.atMs));
      before = now;
    }, SAMPLE_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private totals(): Record<Total | "atMs", number> {
    const { user, system } = process.cpuUsage();
    const refusals = [...this.metrics.refusals.values()].reduce((sum, count) => sum + count);
    return { ...this.metrics.totals, refusals, cpuPercent: (user + system) / 10_000, atMs: performance.now() };
  }

  private add(atMs: number, rateOf: (total: Total) => number): void {
    const { samples, metrics } = this;
    const gauges = this.read();
    const [tick, frame, save] = [metrics.ticks.take(), metrics.frames.take(), metrics.saves.take()];
    samples.push({
      atMs,
      players: countIn(gauges, "players"),
      connections: gauges.connections,
      memoryBytes: process.memoryUsage.rss(),
      tickMeanMs: tick.meanMs,
      tickLongestMs: tick.longestMs,
      frameMeanMs: frame.meanMs,
      frameLongestMs: frame.longestMs,
      saveMeanMs: save.meanMs,
      saveLongestMs: save.longestMs,
      sentBytes: rateOf("sentBytes"),
      receivedBytes: rateOf("receivedBytes"),
      droppedTicks: rateOf("droppedTicks"),
      refusals: rateOf("refusals"),
      failures: rateOf("failures"),
      cpuPercent: rateOf("cpuPercent"),
    });
    while (samples[0].atMs < atMs - HISTORY_MS) samples.shift();
  }
}
