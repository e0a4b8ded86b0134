import { checkNumber, checkString } from "../../base/checkOptions.js";

const MAX_PHASES = 128;
const OVERFLOW = "other phases";

/** Times named phases of a frame. A phase's time is its own, without the phases inside it. */
export interface DevtoolsProfile {
  /** `measureProfile`, for this set of tools. */
  measure<T>(name: string, work: () => T): T;
  /** Opens a phase, and gives the function that closes it. Phases close in the reverse order that they opened. */
  begin(name: string): () => void;
  /** Counts time that was measured some other way. */
  add(name: string, ms: number): void;
}

/** A profile, and the way for a frame to collect it. */
export interface Profiler extends DevtoolsProfile {
  /** The phases that have closed since the last call. */
  take(): Map<string, number>;
}

export function createProfiler(now: () => number): Profiler {
  let phases = new Map<string, number>();
  /** All the time that phases have had. What it gains while one is open went to those inside it. */
  let countedMs = 0;

  function count(name: string, ms: number): void {
    const key = phases.size < MAX_PHASES || phases.has(name) ? name : OVERFLOW;
    phases.set(key, (phases.get(key) ?? 0) + ms);
    countedMs += ms;
  }

  function begin(name: string): () => void {
    checkString("A phase's name", name);
    const start = now() - countedMs;
    let isOpen = true;
    return () => {
      if (isOpen) count(name, Math.max(0, now() - countedMs - start));
      isOpen = false;
    };
  }

  return {
    begin,
    measure(name, work) {
      const end = begin(name);
      try {
        return work();
      } finally {
        end();
      }
    },
    add: (name, ms) => count(checkString("A phase's name", name), checkNumber(`The time of phase "${name}"`, ms, 0)),
    take() {
      const taken = phases;
      phases = new Map();
      return taken;
    },
  };
}
