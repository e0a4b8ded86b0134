import { expect, test } from "bun:test";
import { summarizeTests } from "./summarizeTests.js";

const junit = (failures, skipped) =>
  `<testsuites name="bun test" tests="9" failures="${failures}" skipped="${skipped}">`;

test.each([
  ["a clean run passes", {}, true, "9 passed, 0 failed"],
  ["a failed test fails", { junit: junit(2, 0), testsPassed: false }, false, "7 passed, 2 failed"],
  ["a skip is reported", { junit: junit(0, 1) }, true, "8 passed, 0 failed, 1 skipped"],
  ["a skip fails in CI", { junit: junit(0, 1), ci: true }, false, "8 passed, 1 failed"],
  ["a failed step fails", { failedSteps: ["lint"] }, false, "9 passed, 1 failed"],
  ["a runner that exits badly fails", { testsPassed: false }, false, "9 passed, 1 failed"],
  ["a runner that exits early without a report fails", { junit: "" }, false, "0 passed, 1 failed"],
])("%s", (_name, run, ok, lastLine) => {
  const summary = summarizeTests({ junit: junit(0, 0), testsPassed: true, failedSteps: [], ci: false, ...run });
  expect([summary.ok, summary.lines.at(-1)]).toEqual([ok, lastLine]);
});
