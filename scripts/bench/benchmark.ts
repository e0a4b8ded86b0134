/** What a benchmark found. */
export interface Report {
  /** The figures that have targets, and those behind them. */
  readonly figures: Record<string, number>;
  readonly targets: Record<string, { readonly atLeast: number } | { readonly atMost: number }>;
  /** One object per row of the printed table. */
  readonly table: readonly Record<string, string | number>[];
}

/** The middle sample. Unlike a mean, it is not moved by another process taking the core now and then. */
export function median(samples: readonly number[]): number {
  return [...samples].sort((a, b) => a - b)[samples.length >> 1];
}

/** The mean of some samples. */
export function mean(samples: readonly number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}

/** The milliseconds that `work` takes. */
export function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The milliseconds of CPU that `work` takes, on all threads. A long step is interrupted more than a short one, which would
 * bias a ratio of real times.
 */
export function cpuTimed(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
