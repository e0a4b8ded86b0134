import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { History, summarize } from "./history.js";
import type { Profiler } from "./profiler.js";

/** A frame that takes longer than this many milliseconds, which is two frames at 60 Hz, is kept as a long frame. */
export const LONG_FRAME_MS = 33.4;
const KEPT_FRAMES = 240;
const KEPT_LONG_FRAMES = 40;
const PHASES_OF_LONG_FRAME = 8;
const BLAMED_SHARE = 1 / 3;

/** One frame, in milliseconds. */
export interface FrameRecordSample {
  /** From its start to the next one's. */
  readonly frameMs: number;
  /** The part that advanced the world. Defaults to 0. */
  readonly simMs?: number;
}

/** One phase's own time, over the kept frames. */
export interface PhaseStats {
  readonly name: string;
  /** For each frame, whether the phase ran in it or not. */
  readonly avgMs: number;
  readonly maxMs: number;
}

/** The last 240 frames. */
export interface FrameStats {
  readonly samples: number;
  readonly fps: number;
  readonly avgFrameMs: number;
  readonly p95FrameMs: number;
  readonly maxFrameMs: number;
  readonly avgSimMs: number;
  readonly maxSimMs: number;
  /** The long frames since the last `clear`, kept or not. */
  readonly longFrames: number;
  /** Oldest first. */
  readonly recentFrameMs: readonly number[];
  /** Costliest first. */
  readonly phases: readonly PhaseStats[];
}

/** A frame that took longer than `LONG_FRAME_MS`. */
export interface LongFrameEvent extends Required<FrameRecordSample> {
  /** When it ended, on the tools' clock. */
  readonly atMs: number;
  /** Its eight costliest phases, in order. */
  readonly phases: readonly { readonly name: string; readonly ms: number }[];
  /** The time in no phase: the GPU, React, the garbage collector, other scripts and waiting for the display. */
  readonly outsideMs: number;
  /** The costliest phase. Null if all phases together took under a third of the frame, and under `LONG_FRAME_MS`. */
  readonly culprit: string | null;
}

/** The history of frames. */
export interface DevtoolsFrames {
  /** Ends a frame. The phases that closed since the last one belong to it. */
  record(sample: FrameRecordSample): void;
  /** Forgets those phases instead, as after a hidden tab. */
  discard(): void;
  /** Null before the first frame. */
  stats(): FrameStats | null;
  /** The last 40, oldest first. */
  longFrames(): LongFrameEvent[];
  clear(): void;
}

type Frame = Required<FrameRecordSample> & { readonly phases: ReadonlyMap<string, number> };

export function createFrames(profiler: Profiler, now: () => number): DevtoolsFrames {
  const frames = new History<Frame>(KEPT_FRAMES);
  const long = new History<LongFrameEvent>(KEPT_LONG_FRAMES);
  let longCount = 0;
  return {
    record(sample) {
      checkOptions("frame.record", sample, ["frameMs", "simMs"]);
      const frameMs = checkNumber("frameMs", sample.frameMs, 0);
      const frame = { frameMs, simMs: checkNumber("simMs", sample.simMs ?? 0, 0), phases: profiler.take() };
      frames.add(frame);
      if (frameMs <= LONG_FRAME_MS) return;
      longCount++;
      long.add(explain(frame, now()));
    },
    discard: () => void profiler.take(),
    stats() {
      const { entries } = frames;
      const recentFrameMs = entries.map(({ frameMs }) => frameMs);
      const [whole, sim] = [summarize(recentFrameMs), summarize(entries.map(({ simMs }) => simMs))];
      if (!whole || !sim) return null;
      return {
        samples: whole.samples,
        fps: whole.avgMs > 0 ? 1000 / whole.avgMs : 0,
        avgFrameMs: whole.avgMs,
        p95FrameMs: whole.p95Ms,
        maxFrameMs: whole.maxMs,
        avgSimMs: sim.avgMs,
        maxSimMs: sim.maxMs,
        longFrames: longCount,
        recentFrameMs,
        phases: phasesOf(entries),
      };
    },
    longFrames: () => [...long.entries],
    clear() {
      frames.clear();
      long.clear();
      longCount = 0;
    },
  };
}

function explain({ frameMs, simMs, phases }: Frame, atMs: number): LongFrameEvent {
  const sorted = [...phases].map(([name, ms]) => ({ name, ms })).sort((a, b) => b.ms - a.ms);
  const insideMs = sorted.reduce((sum, { ms }) => sum + ms, 0);
  return {
    atMs,
    frameMs,
    simMs,
    phases: sorted.slice(0, PHASES_OF_LONG_FRAME),
    outsideMs: Math.max(0, frameMs - insideMs),
    culprit: insideMs >= Math.min(BLAMED_SHARE * frameMs, LONG_FRAME_MS) ? sorted[0].name : null,
  };
}

function phasesOf(frames: readonly Frame[]): PhaseStats[] {
  const byName = new Map<string, { name: string; avgMs: number; maxMs: number }>();
  for (const { phases } of frames) {
    for (const [name, ms] of phases) {
      const phase = byName.get(name) ?? { name, avgMs: 0, maxMs: 0 };
      phase.avgMs += ms / frames.length;
      phase.maxMs = Math.max(phase.maxMs, ms);
      byName.set(name, phase);
    }
  }
  return [...byName.values()].sort((a, b) => b.avgMs - a.avgMs);
}
