/** What one process of the test runner left behind. */
export interface Lane {
  /** Its JUnit report, or nothing if it wrote none. */
  readonly junit: string;
  /** Whether it exited with 0. */
  readonly passed: boolean;
}

interface TestRun {
  readonly lanes: readonly Lane[];
  failedSteps: string[];
  ci: boolean;
}

/** The verdict and closing lines of `npm test`. A failed step counts as one failure, so a bad run never shows 0 failed. */
export function summarizeTests({ lanes, failedSteps, ci }: TestRun): { ok: boolean; lines: string[] } {
  const [tests, failures, skips] = ["tests", "failures", "skipped"].map((attribute) =>
    lanes.reduce((sum, lane) => sum + count(lane, attribute), 0),
  );
  const runnerBroke = lanes.some(
    (lane) => count(lane, "tests") === 0 || (!lane.passed && count(lane, "failures") === 0),
  );
  const steps = runnerBroke ? [...failedSteps, "the test runner"] : failedSteps;
  const failed = failures + steps.length + (ci ? skips : 0);

  const lines = steps.map((step) => `Failed: ${step}`);
  if (ci && skips > 0) lines.push(`Failed: ${skips} skipped, which CI=true does not allow`);
  lines.push(`${tests - failures - skips} passed, ${failed} failed${skips > 0 && !ci ? `, ${skips} skipped` : ""}`);
  return { ok: failed === 0, lines };
}

function count({ junit }: Lane, attribute: string): number {
  return Number(new RegExp(`<testsuites [^>]*\\b${attribute}="(\\d+)"`).exec(junit)?.[1] ?? 0);
}
