import { checkCallback } from "../base/checkOptions.js";
import { MinHeap } from "../base/minHeap.js";
import type { Journal } from "../state/journal.js";
import { TIME_EPSILON } from "./simLoop.js";

const MAX_RUNS_PER_STEP = 240;

/** How many whole periods fit between game time zero and `time`. */
export function periodsIn(time: number, period: number): number {
  return Math.floor((time + TIME_EPSILON) / period);
}

/** How often something that recurs runs in a step that owes it `owed` runs. The rest are dropped. */
export function cappedRuns(owed: number): number {
  return Math.min(owed, MAX_RUNS_PER_STEP);
}

interface Timer {
  readonly serial: number;
  readonly start: number;
  readonly period: number;
  readonly repeats: boolean;
  readonly callback: () => void;
  /** The periods that have been served. */
  served: number;
}

const dueAt = ({ start, period, served }: Timer): number => start + (served + 1) * period;

/** The timers of `time.after` and `time.every`. They are not saved, but starting or cancelling one can be undone. */
export class CallbackTimers {
  private readonly live = new Set<Timer>();
  private readonly queue = new MinHeap<Timer>((a, b) => dueAt(a) - dueAt(b) || a.serial - b.serial);
  private serial = 0;
  /** Set when `queue` must be rebuilt from `live` before its next use. */
  private stale = false;

  constructor(private readonly journal: Journal) {}

  get count(): number {
    return this.live.size;
  }

  /** Starts a timer, and gives a function that cancels it. */
  add(start: number, period: number, repeats: boolean, callback: () => void): () => void {
    const name = repeats ? "time.every" : "time.after";
    this.journal.requireWritable(name);
    checkCallback(`The callback of ${name}`, callback);
    const timer: Timer = { serial: this.serial++, start, period, repeats, callback, served: 0 };
    this.journal.onUndo(() => this.live.delete(timer));
    this.stale ||= this.queue.size > 2 * this.live.size + 64;
    this.live.add(timer);
    this.queue.push(timer);
    return () => {
      if (!this.live.delete(timer)) return;
      this.journal.onUndo(() => {
        this.live.add(timer);
        this.stale = true;
      });
    };
  }

  /** Runs what is due. A timer that one of them starts waits for the next step. */
  run(now: number): void {
    if (this.stale) this.queue.reset(this.live);
    this.stale = false;
    const due: Timer[] = [];
    for (let next = this.queue.peek(); next && dueAt(next) <= now + TIME_EPSILON; next = this.queue.peek()) {
      due.push(next);
      this.queue.pop();
    }
    for (const timer of due) {
      const owed = timer.repeats ? Math.max(1, periodsIn(now - timer.start, timer.period) - timer.served) : 1;
      for (let left = cappedRuns(owed); left > 0 && this.live.has(timer); left--) {
        this.journal.attempt(timer.repeats ? "a time.every callback" : "a time.after callback", timer.callback);
      }
      if (timer.repeats) timer.served += owed;
      else this.live.delete(timer);
      if (this.live.has(timer)) this.queue.push(timer);
    }
  }

  /** Gives a function that brings back the timers that are live now, and only those. Call `jumpTo` after it. */
  remember(): () => void {
    const timers = [...this.live];
    return () => {
      this.live.clear();
      for (const timer of timers) this.live.add(timer);
    };
  }

  /**
   * Follows a jump of the clock, such as a load. What fell due before `now` ran in that past, and does not run again.
   * What was started after `now` belongs to a future that has been left.
   */
  jumpTo(now: number): void {
    for (const timer of this.live) {
      if (timer.start > now + TIME_EPSILON) this.live.delete(timer);
      else if (timer.repeats) timer.served = Math.max(0, periodsIn(now - timer.start, timer.period));
      else if (now > timer.start && dueAt(timer) <= now + TIME_EPSILON) this.live.delete(timer);
    }
    this.stale = true;
  }
}
