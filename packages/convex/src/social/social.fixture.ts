import { afterEach, beforeEach, jest } from "bun:test";
import { getFunctionName } from "convex/server";
import { createHarness } from "../testing/harness.fixture.js";

/** An id that Convex would refuse as it is. */
export const ODD = "$a\0\ud800\u241b0041";

/** Gives each test of a file a clock of its own. */
export function withFakeClock() {
  beforeEach(() => void jest.useFakeTimers({ now: 1_000_000_000_000 }));
  afterEach(() => void jest.useRealTimers());
}

/** A harness whose world `w` has these members. */
export async function worldOf(modules, members = ["ann", "bob"], options = {}) {
  const harness = createHarness(modules, options);
  for (const userId of members) await harness.addMember("w", userId);
  // Until the clock moves, convex-test's is a millisecond ahead of the last insert.
  if (jest.isFakeTimers()) jest.advanceTimersByTime(10);
  return {
    ...harness,
    /** A client for `ConvexProvider`, whose hooks expect all watches of one query to share a result. */
    reactClient(userId) {
      const client = harness.client(userId);
      const watches = new Map();
      function watchQuery(reference, args) {
        const key = JSON.stringify([getFunctionName(reference), args]);
        if (!watches.has(key)) watches.set(key, client.watchQuery(reference, args));
        return watches.get(key);
      }
      return { ...client, watchQuery };
    },
    /** Moves the clock, and waits for the calls of each step. */
    async pass(ms, stepMs = ms) {
      await harness.settle();
      for (let passed = 0; passed < ms; passed += stepMs) {
        jest.advanceTimersByTime(stepMs);
        await harness.settle();
      }
    },
    runScheduled: () => harness.t.finishAllScheduledFunctions(() => jest.advanceTimersByTime(1)),
  };
}

/** Keeps what a subscription is told. */
export function follow(subscribe) {
  const seen = { latest: undefined, stop() {} };
  seen.stop = subscribe((value) => {
    seen.latest = value;
  });
  return seen;
}
