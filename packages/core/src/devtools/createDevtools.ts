import { checkCallback, checkNumber, checkOptions } from "../base/checkOptions.js";
import { platformScheduler } from "../base/platformDefaults.js";
import { type FallbackSeam, fallbackSeamsSnapshot } from "./fallbackSeams.js";
import { createLogs, type DevtoolsLogEntry, type DevtoolsLogs } from "./logs.js";
import { type TextureError, textureErrorsSnapshot } from "./textureErrors.js";
import { createFrames, type DevtoolsFrames, type FrameStats, type LongFrameEvent } from "./timing/frames.js";
import { History, type LatencyStats, summarize } from "./timing/history.js";
import { createProfiler, type DevtoolsProfile, type Profiler } from "./timing/profiler.js";
import { createControls, type DevtoolsControl, type DevtoolsControls } from "./tuning/controls.js";
import { createDiscovery, type DevtoolsDiscovery } from "./tuning/discovery.js";
import { createOverrideStore, type OverrideStore } from "./tuning/overrides.js";
import { CONTROL_SCHEMA_VERSION } from "./tuning/tunableSchema.js";

const KEPT_DURATIONS = 240;

/** What a renderer drew in one frame, and what it holds. */
export interface RenderSample {
  readonly drawCalls: number;
  readonly triangles: number;
  readonly geometries: number;
  readonly textures: number;
}

/** A client's traffic. Bytes are those of messages, before any framing or compression, over the last second. */
export interface NetSample {
  /** Null before the first pong. */
  readonly rttMs: number | null;
  readonly bytesInPerSecond: number;
  readonly bytesOutPerSecond: number;
  /** The host's steps, as its frames tell. */
  readonly ticksPerSecond: number;
  /** Mispredictions since joining, and their size in metres. */
  readonly corrections: number;
  readonly lastCorrection: number;
  readonly largestCorrection: number;
  readonly unconfirmedTicks: number;
  readonly interpolationDelayMs: number;
}

/** The last 240 durations of something. */
export interface Durations {
  record(ms: number): void;
  /** Null before the first. */
  stats(): LatencyStats | null;
  clear(): void;
}

/** The latest sample of something. Null clears it. */
export interface Gauge<T> {
  record(sample: T | null): void;
  latest(): T | null;
}

/** All that the tools know, as plain data that survives JSON. What was not measured is null. */
export interface DevtoolsSnapshot {
  readonly frame: FrameStats | null;
  readonly longFrames: readonly LongFrameEvent[];
  readonly tick: LatencyStats | null;
  readonly render: RenderSample | null;
  readonly net: NetSample | null;
  readonly latency: LatencyStats | null;
  readonly logs: readonly DevtoolsLogEntry[];
  readonly controlSchemaVersion: number;
  readonly controls: readonly Pick<DevtoolsControl, "name" | "kind" | "group" | "initial" | "value">[];
  /** These two are the page's, whichever tools are asked. */
  readonly fallbacks: readonly FallbackSeam[];
  readonly textureErrors: readonly TextureError[];
}

/** Measurements and tunables. Each history is bounded, and nothing is measured until `watchWorld` or a caller records. */
export interface Devtools {
  /** Its clock, in milliseconds. */
  now(): number;
  readonly frame: DevtoolsFrames;
  readonly profile: DevtoolsProfile;
  /** How long steps take. A client of a host takes none. */
  readonly tick: Durations;
  /** How long commands wait for their answers. */
  readonly latency: Durations;
  readonly render: Gauge<RenderSample>;
  readonly net: Gauge<NetSample>;
  readonly logs: DevtoolsLogs;
  readonly controls: DevtoolsControls;
  readonly discover: DevtoolsDiscovery;
  readonly overrides: OverrideStore;
  snapshot(): DevtoolsSnapshot;
}

/** Makes tools of their own, as for a test. `now` defaults to `performance.now`. */
export function createDevtools(options: { readonly now?: () => number } = {}): Devtools {
  checkOptions("createDevtools", options, ["now"]);
  const now = checkCallback("createDevtools: now", options.now ?? platformScheduler.now);
  return assemble(now, createProfiler(now), new Map());
}

/** Puts tools around the two parts that game code uses. */
export function assemble(now: () => number, profiler: Profiler, byName: Map<string, DevtoolsControl>): Devtools {
  const controls = createControls(byName);
  const tools: Devtools = {
    now,
    frame: createFrames(profiler, now),
    profile: profiler,
    tick: createDurations(),
    latency: createDurations(),
    render: createGauge(),
    net: createGauge(),
    logs: createLogs(now),
    controls,
    discover: createDiscovery(byName),
    overrides: createOverrideStore(controls),
    snapshot: () => ({
      frame: tools.frame.stats(),
      longFrames: tools.frame.longFrames(),
      tick: tools.tick.stats(),
      render: tools.render.latest(),
      net: tools.net.latest(),
      latency: tools.latency.stats(),
      logs: tools.logs.list(),
      controlSchemaVersion: CONTROL_SCHEMA_VERSION,
      controls: controls.list().map(({ name, kind, group, initial, value }) => ({ name, kind, group, initial, value })),
      fallbacks: fallbackSeamsSnapshot(),
      textureErrors: textureErrorsSnapshot(),
    }),
  };
  return tools;
}

function createDurations(): Durations {
  const history = new History<number>(KEPT_DURATIONS);
  return {
    record: (ms) => history.add(checkNumber("A duration", ms, 0)),
    stats: () => summarize(history.entries),
    clear: () => history.clear(),
  };
}

function createGauge<T>(): Gauge<T> {
  let latest: T | null = null;
  return {
    record(sample) {
      latest = sample && { ...sample };
    },
    latest: () => latest,
  };
}
