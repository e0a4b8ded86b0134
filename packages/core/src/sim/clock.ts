import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";

/** Where a world is in time. */
export interface ClockReading {
  /** The number of steps taken. */
  readonly tick: number;
  /** Game seconds since the world began. */
  readonly time: number;
  /** The game seconds of the last step. */
  readonly dt: number;
}

const START: ClockReading = Object.freeze({ tick: 0, time: 0, dt: 0 });

/** A world's clock. It has a table to itself, because the wire sends it in each frame's first byte. */
export class Clock {
  readonly table: Table<ClockReading>;

  constructor(state: WorldState) {
    this.table = state.table({ name: "clock", visibility: "all" });
    this.set(START);
  }

  read(): ClockReading {
    return this.table.get("now") ?? START;
  }

  set(reading: ClockReading): void {
    this.table.put("now", reading);
  }
}

/** The reading after some steps of `dt` each, added one at a time as the world itself adds them. */
export function readingAfter(reading: ClockReading, steps: number, dt: number): ClockReading {
  let { time } = reading;
  for (let i = 0; i < steps; i++) time += dt;
  return { tick: reading.tick + steps, time, dt };
}
