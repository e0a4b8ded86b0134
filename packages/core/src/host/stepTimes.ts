import { lerp } from "../math/scalar.js";

/** No game may look back further. */
const KEPT_MS = 5000;
const MAX_ENTRIES = 5000;

/** When a world took its latest steps, on its host's clock. */
export class StepTimes {
  private readonly entries: { readonly atMs: number; readonly tick: number }[] = [];

  note(atMs: number, tick: number): void {
    const { entries } = this;
    entries.push({ atMs, tick });
    while (entries.length > MAX_ENTRIES || entries[1]?.atMs < atMs - KEPT_MS) entries.shift();
  }

  /** The tick at a time, with a fraction. Outside what is kept, it is the nearest; before any step, Infinity. */
  tickAt(atMs: number): number {
    const { entries } = this;
    const next = entries.findIndex((entry) => entry.atMs > atMs);
    if (next <= 0) return entries.at(next)?.tick ?? Infinity;
    const [before, after] = [entries[next - 1], entries[next]];
    return lerp(before.tick, after.tick, (atMs - before.atMs) / (after.atMs - before.atMs));
  }
}
