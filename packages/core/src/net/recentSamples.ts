/** Samples that differ by more than this are of different conditions, such as before and after a stall. */
const OUTDATED_MS = 250;

/**
 * The last few measures of a delay, in milliseconds. A stall, on a link or in a host, says nothing of the jitter after
 * it, so a sample is dropped as soon as one comes that is far from it.
 */
export class RecentSamples {
  private samples: number[] = [];

  constructor(private readonly capacity: number) {}

  get isEmpty(): boolean {
    return this.samples.length === 0;
  }

  get least(): number {
    return Math.min(...this.samples);
  }

  get most(): number {
    return Math.max(...this.samples);
  }

  add(sampleMs: number): void {
    const kept = this.samples.slice(1 - this.capacity).filter((other) => Math.abs(other - sampleMs) <= OUTDATED_MS);
    this.samples = [...kept, sampleMs];
  }

  clear(): void {
    this.samples = [];
  }
}
