/** Real time, as an argument. */
export interface Scheduler {
  /** Milliseconds on a clock that never jumps or runs backward. */
  now(): number;
  /** Calls `run` once after `delayMs`, and gives a function that cancels the call. */
  after(delayMs: number, run: () => void): () => void;
}

/** The longest delay that a platform timer can hold. */
export const MAX_DELAY_MS = 0x7fff_ffff;
