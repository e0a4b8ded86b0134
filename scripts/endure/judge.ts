import { mean } from "../bench/benchmark.js";

/** What a process holds, after a collection. */
export interface Reading {
  /** The heap, and the buffers outside it. */
  readonly memoryBytes: number;
  /** Open descriptors, plus the sockets, timers and requests that its event loop has. */
  readonly handles: number;
  readonly storeBytes: number;
  /** The failures that it has reported. */
  readonly failures: number;
}

/** One measure, in the second quarter of a run and in the last. The first is left to warm up in. */
export interface Trend {
  readonly measure: string;
  readonly early: number;
  readonly late: number;
  readonly isLevel: boolean;
}

/** The growth that is still level: a share, and an amount for what swings by itself, such as a journal. */
const LEEWAY = {
  memoryBytes: [0.05, 500_000],
  handles: [0.05, 8],
  storeBytes: [0.1, 250_000],
} as const;

/** Tells whether each measure stayed level. It takes at least four readings, evenly spaced. */
export function judge(readings: readonly Reading[]): Trend[] {
  const quarter = Math.floor(readings.length / 4);
  return Object.entries(LEEWAY).map(([measure, [share, amount]]) => {
    const values = readings.map((reading) => reading[measure as keyof typeof LEEWAY]);
    const [early, late] = [mean(values.slice(quarter, 2 * quarter)), mean(values.slice(-quarter))];
    return { measure, early, late, isLevel: late <= early * (1 + share) + amount };
  });
}
