interface TestRun {
  /** The test runner's JUnit report, or nothing if it wrote none. */
  junit: string;
  /** Whether the test runner exited with 0. */
  testsPassed: boolean;
  failedSteps: string[];
  ci: boolean;
}

/** The verdict and closing lines of `npm test`. A failed step counts as one failure, so a bad run never shows 0 failed. */
export function summarizeTests({ junit, testsPassed, failedSteps, ci }: TestRun): { ok: boolean; lines: string[] } {
  const [tests, failures, skips] = ["tests", "failures", "skipped"].map((attribute) =>
    Number(new RegExp(`<testsuites [^>]*\\b${attribute}="(\\d+)"`).exec(junit)?.[1] ?? 0),
  );
  const runnerBroke = tests === 0 || (!testsPassed && failures === 0);
  const steps = runnerBroke ? [...failedSteps, "the test runner"] : failedSteps;
  const failed = failures + steps.length + (ci ? skips : 0);

  const lines = steps.map((step) => `Failed: ${step}`);
  if (ci && skips > 0) lines.push(`Failed: ${skips} skipped, which CI=true does not allow`);
  lines.push(`${tests - failures - skips} passed, ${failed} failed${skips > 0 && !ci ? `, ${skips} skipped` : ""}`);
  return { ok: failed === 0, lines };
}
