import { messageOf } from "../base/errors.js";

/** What a conformance suite ran, by the names of its checks. */
export interface ConformanceReport {
  readonly passed: readonly string[];
  /** The checks that do not apply, or that need an option that was not given. */
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

/** Thrown by a check that cannot run, with the reason as its message. */
export class Skip extends Error {}

/** Runs every check in turn. If any throws, it rejects at the end with an `AggregateError` that names them all. */
export async function runChecks<Check>(
  subject: string,
  checks: Readonly<Record<string, Check>>,
  run: (check: Check, index: number) => Promise<void>,
): Promise<ConformanceReport> {
  const passed: string[] = [];
  const skipped: { name: string; reason: string }[] = [];
  const failures: Error[] = [];
  for (const [index, [name, check]] of Object.entries(checks).entries()) {
    try {
      await run(check, index);
      passed.push(name);
    } catch (cause) {
      if (cause instanceof Skip) skipped.push({ name, reason: cause.message });
      else failures.push(new Error(`${name}: ${messageOf(cause)}`, { cause }));
    }
  }
  if (failures.length === 0) return { passed, skipped };
  const summary = `${subject} failed ${failures.length} of ${failures.length + passed.length} checks.`;
  throw new AggregateError(failures, [summary, ...failures.map(({ message }) => `- ${message}`)].join("\n"));
}

/** Runs a check, and closes what it opened. A failure to close counts only if the check had none of its own. */
export async function runAndClose(trial: { closeAll(): Promise<void> }, check: () => Promise<void>): Promise<void> {
  try {
    await check();
  } catch (error) {
    await trial.closeAll().catch(() => {});
    throw error;
  }
  await trial.closeAll();
}
