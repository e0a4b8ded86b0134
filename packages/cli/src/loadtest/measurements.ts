import { createHistogram, type Histogram } from "node:perf_hooks";

/** The spread of some durations, in milliseconds. */
export interface Percentiles {
  readonly count: number;
  readonly p50: number;
  readonly p90: number;
  readonly p99: number;
  readonly max: number;
}

/** What is timed. */
export type Latency = "join" | "ping" | "input" | "command" | "frameGap";

/** What all the bots of a run have seen. Its size does not grow with the length of the run. */
export class Measurements {
  /** False during the ramp and at the end, when only joins count. */
  isMeasuring = false;
  sentBytes = 0;
  receivedBytes = 0;
  /** Connections that were lost after their bot had joined. */
  disconnections = 0;
  /** By reason. */
  readonly refusedCommands = new Map<string, number>();
  private readonly durations = new Map<Latency, ReturnType<typeof createHistogram>>();

  time(latency: Latency, durationMs: number): void {
    if (!this.isMeasuring && latency !== "join") return;
    const histogram = this.durations.get(latency) ?? createHistogram();
    this.durations.set(latency, histogram);
    histogram.record(Math.max(1, Math.round(durationMs * 1e6)));
  }

  percentiles(latency: Latency): Percentiles | null {
    const histogram = this.durations.get(latency);
    return histogram ? percentilesOf(histogram) : null;
  }
}

function percentilesOf(nanoseconds: Histogram): Percentiles {
  const at = (percent: number): number => Number((nanoseconds.percentile(percent) / 1e6).toPrecision(3));
  return { count: nanoseconds.count, p50: at(50), p90: at(90), p99: at(99), max: at(100) };
}
