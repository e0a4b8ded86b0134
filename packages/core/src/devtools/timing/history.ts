/** The latest entries of something, oldest first. */
export class History<T> {
  entries: T[] = [];

  constructor(private readonly capacity: number) {}

  add(entry: T): void {
    if (this.entries.push(entry) > this.capacity) this.entries.shift();
  }

  clear(): void {
    this.entries = [];
  }
}

/** Some durations, in milliseconds. */
export interface LatencyStats {
  readonly samples: number;
  readonly lastMs: number;
  readonly avgMs: number;
  readonly p95Ms: number;
  readonly minMs: number;
  readonly maxMs: number;
}

/** Null for no samples. */
export function summarize(samples: readonly number[]): LatencyStats | null {
  const { length } = samples;
  if (length === 0) return null;
  const sorted = [...samples].sort((a, b) => a - b);
  return {
    samples: length,
    lastMs: samples[length - 1],
    avgMs: samples.reduce((sum, ms) => sum + ms) / length,
    p95Ms: sorted[Math.ceil(0.95 * length) - 1],
    minMs: sorted[0],
    maxMs: sorted[length - 1],
  };
}
