import { expect, test } from "bun:test";
import { judge } from "./judge.js";
import { runEndurance } from "./runEndurance.js";

test("warming up and swinging are level, and steady growth is not", () => {
  const readings = Array.from({ length: 400 }, (_, at) => ({
    memoryBytes: Math.min(at, 90) * 1e6,
    handles: 50 + at / 10,
    storeBytes: (at % 20) * 1e6,
  }));
  expect(judge(readings).map(({ isLevel }) => isLevel)).toEqual([true, false, true]);
});

test("a host that keeps a timer for each connection fails the run, though it serves its players rightly", async () => {
  const report = await runEndurance({ seconds: 6, visitors: 25, seed: "1", restart: "never", leaks: true });
  // So short a run ends before the journals have first been compacted.
  expect(report.problems.filter((problem) => problem !== "storeBytes grew.")).toEqual([
    "memoryBytes grew.",
    "handles grew.",
  ]);
  expect(report.counts.cuts).toBeGreaterThan(0);
});
