import { checkNumber, checkOptions } from "../base/checkOptions.js";

/** A whole number, or the refusal of anything else, which a command can return as its own. */
export type QuantityResult = { ok: true; quantity: number } | { ok: false; reason: "invalid-quantity" };

/**
 * Reads a count that a client sent. It must already be a whole number from `min`, by default 1, to `max`, by default
 * the largest exact integer: `"3"` is not converted, 2.5 is not rounded, and nothing is clamped.
 * @capability Check a quantity that a client sent
 */
export function readQuantity(value: unknown, options: { min?: number; max?: number } = {}): QuantityResult {
  checkOptions("readQuantity", options, ["min", "max"]);
  const { min = 1, max = Number.MAX_SAFE_INTEGER } = options;
  // A `max` below `min` is no mistake: it is what a player who has none to sell is held to.
  checkNumber("The min of readQuantity", min);
  checkNumber("The max of readQuantity", max);
  return typeof value === "number" && Number.isSafeInteger(value) && value >= min && value <= max
    ? { ok: true, quantity: value + 0 } // adding zero turns -0 into 0
    : { ok: false, reason: "invalid-quantity" };
}
