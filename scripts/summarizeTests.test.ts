import { expect, test } from "bun:test";
import { summarizeTests } from "./summarizeTests.js";

const lane = (failures, skipped, passed = failures === 0) => ({
  junit: `<testsuites name="bun test" tests="9" failures="${failures}" skipped="${skipped}">`,
  passed,
});

test.each([
  ["a clean run passes", {}, true, "9 passed, 0 failed"],
  ["a failed test fails", { lanes: [lane(0, 0), lane(2, 0)] }, false, "16 passed, 2 failed"],
  ["a skip is reported", { lanes: [lane(0, 1)] }, true, "8 passed, 0 failed, 1 skipped"],
  ["a skip fails in CI", { lanes: [lane(0, 1)], ci: true }, false, "8 passed, 1 failed"],
  ["a failed step fails", { failedSteps: ["lint"] }, false, "9 passed, 1 failed"],
  ["a runner that exits badly fails", { lanes: [lane(0, 0, false)] }, false, "9 passed, 1 failed"],
  [
    "a runner that exits early without a report fails",
    { lanes: [lane(0, 0), { junit: "", passed: true }] },
    false,
    "9 passed, 1 failed",
  ],
])("%s", (_name, run, ok, lastLine) => {
  const summary = summarizeTests({ lanes: [lane(0, 0)], failedSteps: [], ci: false, ...run });
  expect([summary.ok, summary.lines.at(-1)]).toEqual([ok, lastLine]);
});
