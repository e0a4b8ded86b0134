import { checkWhole } from "../base/checkOptions.js";
import { checkInputFrame, type InputFrame } from "./inputFrame.js";

/** A frame, and the tick from which it is in force. */
export interface RecordedInput {
  readonly tick: number;
  readonly frame: InputFrame;
}

/** A recorder's contents, as plain data in the order of their ticks. */
export interface InputRecorderState {
  readonly frames: readonly RecordedInput[];
}

/** One player's input by tick. It keeps all that it is given until `clear`. */
export interface InputRecorder {
  /** Keeps a copy of a frame, in place of any that the tick had. Ticks may come in any order. A malformed frame throws. */
  record(tick: number, frame: Partial<InputFrame>): void;
  /** The frame in force at a tick: the last one recorded at or before it, or null. */
  frameAt(tick: number): InputFrame | null;
  frames(): readonly RecordedInput[];
  clear(): void;
  snapshot(): InputRecorderState;
  restore(state: InputRecorderState): void;
}

/**
 * Makes a log of input, for ghosts, demos and tests: restore a runner, then step it with `frameAt` of each tick.
 * @capability Play a player's input again
 */
export function createInputRecorder(): InputRecorder {
  let entries: RecordedInput[] = [];
  return {
    record: (tick, frame) => insert(entries, tick, frame),
    frameAt: (tick) => entries[countUpTo(entries, tick) - 1]?.frame ?? null,
    frames: () => [...entries],
    clear() {
      entries = [];
    },
    snapshot: () => ({ frames: [...entries] }),
    restore({ frames }) {
      const restored: RecordedInput[] = [];
      for (const { tick, frame } of frames) insert(restored, tick, frame);
      entries = restored;
    },
  };
}

function insert(entries: RecordedInput[], tick: number, frame: Partial<InputFrame>): void {
  checkWhole("A recorded tick", tick, 0);
  const at = countUpTo(entries, tick);
  const replaced = Number(entries[at - 1]?.tick === tick);
  entries.splice(at - replaced, replaced, Object.freeze({ tick, frame: checkInputFrame(frame) }));
}

function countUpTo(entries: readonly RecordedInput[], tick: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}
