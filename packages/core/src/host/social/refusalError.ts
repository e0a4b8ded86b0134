import type { Outcome, Refusal } from "../../base/result.js";

/** A refusal as an error, for calls that have no outcome to give. Its `cause` is the refusal. */
export function refusalError({ reason, detail }: Refusal): Error {
  return new Error(`Refused: ${reason}. ${detail ?? ""}`.trim(), { cause: { reason, detail } });
}

/** Gives an outcome that is `ok`, and throws one that is not. */
export function orThrow<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome;
  throw refusalError(outcome);
}
