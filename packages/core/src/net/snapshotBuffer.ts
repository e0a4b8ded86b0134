import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { clamp } from "../math/scalar.js";
import { RecentSamples } from "./recentSamples.js";

/** How a snapshot buffer delays and bounds what it holds. */
export interface SnapshotBufferConfig<T> {
  /** How far behind it samples. Given arrival times, this is the least, counted from the quickest recent arrival. */
  readonly delayMs: number;
  /** The most snapshots that it keeps. */
  readonly capacity: number;
  /** When it runs dry, `alpha` goes on past 1 for this long, and then comes back in as long again. Defaults to 0. */
  readonly extrapolateMs?: number;
  /** Whether two snapshots are too far apart to blend, as across a teleport. The first then holds until the second. */
  isJump?(before: T, after: T): boolean;
}

/** What to draw: the point at fraction `alpha` of the way from `before` to `after`. */
export interface SnapshotBufferSample<T> {
  readonly before: T;
  readonly after: T;
  readonly alpha: number;
}

/** A snapshot buffer as plain data. What it had learnt of arrival times is not kept. */
export interface SnapshotBufferState<T> {
  readonly delayMs: number;
  readonly capacity: number;
  readonly entries: readonly { readonly atMs: number; readonly value: T }[];
}

/** Snapshots by time, played back a little late so that there is always a next one to move toward. */
export interface SnapshotBuffer<T> {
  /**
   * Adds the snapshot of a moment on its sender's clock. With `arrivedAtMs`, on the clock that `sampleAt` is given, the
   * delay follows the jitter, and the two clocks need not agree.
   */
  push(atMs: number, value: T, arrivedAtMs?: number): void;
  /** Null while it is empty. */
  sampleAt(nowMs: number): SnapshotBufferSample<T> | null;
  /** How far the last sample was behind the quickest recent arrival. */
  delayMs(): number;
  snapshot(): SnapshotBufferState<T>;
  restore(state: SnapshotBufferState<T>): void;
  retune(config: Partial<SnapshotBufferConfig<T>>): void;
}

/** Playback runs up to this much slower or faster while its delay changes. */
const SLEW = 0.1;
/** A greater change of delay is made at once. */
const LEAP_MS = 250;
/** How many arrivals the delay goes by. */
const ARRIVALS = 64;

/**
 * Makes a buffer for drawing remote state smoothly. `connectWorld` has one already, behind `ctx.sim.renderPose`.
 * @capability Interpolate values of my own
 */
export function createSnapshotBuffer<T>(initial: SnapshotBufferConfig<T>): SnapshotBuffer<T> {
  let config = checkConfig(initial);
  let entries: SnapshotBufferState<T>["entries"][number][] = [];
  // Both count from the sender's clock to the receiver's: to a snapshot's own arrival, and to that of the one after it.
  const transits = new RecentSamples(ARRIVALS);
  const waits = new RecentSamples(ARRIVALS);
  let playback: { readonly nowMs: number; readonly lagMs: number } | undefined;

  function lagAt(nowMs: number): number {
    if (transits.isEmpty) return config.delayMs;
    const wanted = Math.max(transits.least + config.delayMs, waits.most);
    const { nowMs: lastMs, lagMs } = playback ?? { nowMs, lagMs: wanted };
    const reach = Math.abs(wanted - lagMs) > LEAP_MS ? Infinity : SLEW * Math.abs(nowMs - lastMs);
    playback = { nowMs, lagMs: clamp(wanted, lagMs - reach, lagMs + reach) };
    return playback.lagMs;
  }

  function trim(): void {
    entries.splice(0, entries.length - Math.floor(config.capacity));
  }

  return {
    push(atMs, value, arrivedAtMs) {
      checkNumber("A snapshot's time", atMs);
      if (arrivedAtMs !== undefined) transits.add(checkNumber("A snapshot's arrival time", arrivedAtMs) - atMs);
      let at = entries.length;
      while (at > 0 && entries[at - 1].atMs >= atMs) at--;
      if (arrivedAtMs !== undefined && at > 0) waits.add(arrivedAtMs - entries[at - 1].atMs);
      entries.splice(at, entries[at]?.atMs === atMs ? 1 : 0, { atMs, value });
      trim();
    },
    sampleAt(nowMs) {
      if (entries.length === 0) return null;
      const { extrapolateMs = 0, isJump } = config;
      const lastMs = entries[entries.length - 1].atMs;
      let atMs = checkNumber("The time to sample at", nowMs) - lagAt(nowMs);
      if (atMs > lastMs) atMs = lastMs + Math.max(0, extrapolateMs - Math.abs(atMs - lastMs - extrapolateMs));
      let next = entries.length - 1;
      while (next > 0 && entries[next - 1].atMs > atMs) next--;
      const [before, after] = [entries[Math.max(0, next - 1)], entries[next]];
      if (before === after || atMs === lastMs || isJump?.(before.value, after.value)) {
        const { value } = atMs >= after.atMs ? after : before;
        return { before: value, after: value, alpha: 0 };
      }
      return { before: before.value, after: after.value, alpha: (atMs - before.atMs) / (after.atMs - before.atMs) };
    },
    delayMs: () => (playback ? playback.lagMs - transits.least : config.delayMs),
    snapshot: () => ({ delayMs: config.delayMs, capacity: config.capacity, entries: [...entries] }),
    restore({ delayMs, capacity, entries: saved }) {
      config = checkConfig({ ...config, delayMs, capacity });
      entries = [...saved];
      transits.clear();
      waits.clear();
      playback = undefined;
    },
    retune(patch) {
      config = checkConfig({ ...config, ...patch });
      trim();
    },
  };
}

function checkConfig<T>(config: SnapshotBufferConfig<T>): SnapshotBufferConfig<T> {
  checkOptions("createSnapshotBuffer", config, ["delayMs", "capacity", "extrapolateMs", "isJump"]);
  checkNumber("delayMs", config.delayMs, 0);
  checkNumber("capacity", config.capacity, 1);
  checkNumber("extrapolateMs", config.extrapolateMs ?? 0, 0);
  return config;
}
