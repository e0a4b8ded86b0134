import { inTime } from "../inTime.js";

/** An answer is reused for this long, since anyone may ask for readiness. */
const FRESH_MS = 1000;
/** A store that takes longer counts as down. */
const PATIENCE_MS = 2000;

interface ProbeEvents {
  onDown(error: unknown): void;
  onUp(): void;
}

/**
 * Gives a function that says whether a store is up. It runs one `check` at a time, which has `timeoutMs` before another
 * may start, and reports each change of the answer.
 */
export function storeProbe(
  check: () => Promise<void>,
  timeoutMs: number,
  { onDown, onUp }: ProbeEvents,
): () => Promise<boolean> {
  let answer = Promise.resolve(true);
  let freshUntilMs = -Infinity;
  let wasUp = true;

  async function probe(): Promise<boolean> {
    freshUntilMs = Infinity;
    const checking = inTime("The store did not answer within storeTimeoutMs", timeoutMs, check).finally(() => {
      freshUntilMs = performance.now() + FRESH_MS;
    });
    try {
      await inTime("The store did not answer in time", PATIENCE_MS, () => checking);
      if (!wasUp) onUp();
      wasUp = true;
    } catch (error) {
      if (wasUp) onDown(error);
      wasUp = false;
    }
    return wasUp;
  }

  return () => {
    if (performance.now() >= freshUntilMs) answer = probe();
    return answer;
  };
}
