import type { Scheduler } from "../../base/scheduler.js";
import type { InputTiming } from "../../net/mirrorView.js";
import { RecentSamples } from "../../net/recentSamples.js";
import type { WsServerMessage } from "../protocol/protocol.js";

/** How many pongs the estimates go by. */
const PONGS = 16;
/** Input is sent this much earlier than the slowest recent ping needed, plus half of the pings' spread. */
const MARGIN_MS = 25;
/** The margin until a pong has said where the world is. */
const FIRST_MARGIN_MS = 75;
/** Prediction runs this far beyond a round trip without a frame, and never further than the second. */
const PATIENCE_MS = 500;
const MAX_LEAD_MS = 2000;
/** A driver whose time runs fast gets no further than this ahead of where it should be. */
const MAX_EARLY_MS = 150;

interface LastFrame {
  readonly tick: number;
  readonly atMs: number;
}

/** What a client has learnt of its host's time from pings. */
export class HostClock {
  readonly rtt = { sampleMs: 0, smoothedMs: 0 };
  /** The rate of the streamed world, while its host steps it in real time. */
  hz: number | undefined;
  /** Counts the pongs of this connection that said where the world is. */
  fixes = 0;
  private offsets: { readonly rttMs: number; readonly offsetMs: number }[] = [];
  /** Where the world was when a ping reached it, in milliseconds of steps, less the time at which that was sent. */
  private readonly arrivals = new RecentSamples(PONGS);

  constructor(private readonly scheduler: Scheduler) {}

  /** Call for a new seat, which may be in another boot of the world. */
  restart(hz: number | undefined): void {
    this.hz = isRate(hz) ? hz : undefined;
    this.fixes = 0;
    this.arrivals.clear();
  }

  measure({ at, serverAt, tick, hz }: Extract<WsServerMessage, { t: "pong" }>): void {
    const { rtt } = this;
    const rttMs = this.scheduler.now() - at;
    if (!(rttMs >= 0) || !Number.isFinite(serverAt)) return;
    rtt.smoothedMs = rtt.smoothedMs === 0 ? rttMs : rtt.smoothedMs + (rttMs - rtt.smoothedMs) / 8;
    rtt.sampleMs = rttMs;
    // Each is right to within half of its round trip, so an older one that is further off than that is of another clock.
    const offsetMs = serverAt - at - rttMs / 2;
    const agreeing = this.offsets.filter(
      (other) => Math.abs(other.offsetMs - offsetMs) <= (other.rttMs + rttMs) / 2 + 1,
    );
    this.offsets = [...agreeing.slice(1 - PONGS), { rttMs, offsetMs }];
    if (hz !== this.hz) this.restart(hz);
    if (this.hz === undefined || typeof tick !== "number") return;
    this.arrivals.add((tick * 1000) / this.hz - at);
    this.fixes++;
  }

  /** The host's clock now, by the quickest recent round trip. NaN before the first. */
  serverNow(): number {
    const [best] = [...this.offsets].sort((a, b) => a.rttMs - b.rttMs);
    return this.scheduler.now() + (best?.offsetMs ?? NaN);
  }

  /** Where input would land in a world of `hz` steps a second, given its last frame's tick and time of arrival. */
  timing(hz: number, frame: LastFrame): InputTiming {
    const { sampleMs, smoothedMs } = this.rtt;
    const ticksIn = (ms: number): number => (ms * hz) / 1000;
    const dueTick = ticksIn(this.dueMs(1000 / hz, frame));
    const lastTick = frame.tick + 2 + ticksIn(Math.min(Math.max(sampleMs, smoothedMs) + PATIENCE_MS, MAX_LEAD_MS));
    return { hz, dueTick, lastTick: this.hz ? Math.min(lastTick, dueTick + ticksIn(MAX_EARLY_MS)) : lastTick };
  }

  private dueMs(stepMs: number, frame: LastFrame): number {
    const nowMs = this.scheduler.now();
    const { least, most, isEmpty } = this.arrivals;
    if (!isEmpty) return nowMs + most + (most - least) / 2 + MARGIN_MS;
    const guessMs = frame.tick * stepMs + Math.min(nowMs - frame.atMs, FIRST_MARGIN_MS) + this.rtt.smoothedMs;
    return this.hz ? guessMs + stepMs + FIRST_MARGIN_MS : guessMs;
  }
}

function isRate(hz: unknown): hz is number {
  return typeof hz === "number" && hz > 0 && hz <= 1000;
}
