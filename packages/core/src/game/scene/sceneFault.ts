import type { ValuePath } from "../../codec/jsonFault.js";
import { describeValue } from "../../codec/plainValue.js";

/** What is wrong with a document or a command. The parser and the session turn it into a refusal. */
export class SceneFault extends Error {
  /** Filled from the inside out as the fault rises. */
  readonly path: ValuePath;
  readonly reason: string;
  /** A key of the object at `path` that is itself the fault. */
  key?: string;

  constructor(message: string, reason = "bad-value", path: ValuePath = []) {
    super(message);
    this.reason = reason;
    this.path = path;
  }

  /** The message after its path, or after `whole` if the fault is at the root. */
  describe(whole: string): string {
    const steps = this.path.map((key) =>
      typeof key === "string" && /^[a-z]\w{0,40}$/i.test(key) ? `.${key}` : `[${describeValue(key)}]`,
    );
    return `${steps.join("").replace(/^\./, "") || whole} ${this.message}`;
  }
}

/** Runs `work`, and puts `key` before the path of its fault. */
export function within<T>(key: string | number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SceneFault) error.path.unshift(key);
    throw error;
  }
}
