import { messageOf } from "../base/errors.js";
import { type Outcome, refuse } from "../base/result.js";
import { findNonPlain } from "../codec/plainValue.js";

/** A command's input as it would reach a host. What would not survive the trip is refused, with its path. */
export function copyInput(input: unknown): Outcome<{ input?: unknown }> {
  if (input === undefined) return { ok: true };
  try {
    const json = JSON.stringify(input);
    const problem = findNonPlain(input, "input");
    return problem ? refuse("invalid-input", problem) : { ok: true, input: JSON.parse(json) };
  } catch (error) {
    return refuse("invalid-input", `input: ${messageOf(error)}`);
  }
}
