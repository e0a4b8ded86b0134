import { checkChoice, checkOptions, checkString } from "../base/checkOptions.js";

/** A currency whose amounts are exact to `decimals` places. */
export interface CurrencyDefinition {
  /** The key of its balances. */
  readonly id: string;
  /** From 0 to 8. */
  readonly decimals: number;
}

/** Why a balance was not changed. */
export interface WalletRefusal {
  readonly reason: "invalid-amount" | "insufficient-funds" | "wallet-full";
}

/** By `decimals`. Written out, because `**` is not exact in every engine. */
const SCALES = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];
/** Any decimal of this many digits survives being held in a double. */
const EXACT_DIGITS = 15;
const MAX_MINOR_UNITS = 1e15 - 1;

/**
 * Declares a currency, by default of whole units. Amounts are given and read in major units, such as 1.25. Each is
 * rounded to the nearest minor unit, halves up, and summed as an integer, so 0.1 and 0.2 make 0.3. A balance has at
 * most 15 digits.
 * @capability Keep money exact, with cents
 */
export function defineCurrency(config: { readonly id: string; readonly decimals?: number }): CurrencyDefinition {
  checkOptions("defineCurrency", config, ["id", "decimals"]);
  const { id, decimals = 0 } = config;
  checkString("A currency's id", id);
  return Object.freeze({ id, decimals: checkChoice("decimals", decimals, [...SCALES.keys()]) });
}

/** An amount as a wallet would take it: 1.005 is 1.01 with two decimals. */
export function roundCurrency(currency: CurrencyDefinition, amount: number): number {
  return toMinorUnits(currency, amount) / scaleOf(currency);
}

/** The key of a currency's balances. What is neither a currency nor an id throws, under `name`. */
export function currencyIdOf(currency: CurrencyDefinition | string, name = "A currency"): string {
  return checkString(name, typeof currency === "object" ? currency?.id : currency);
}

/** A balance after a grant (`sign` 1) or a charge (-1). A currency given as a bare id is not rounded. */
export function balanceAfter(
  currency: CurrencyDefinition | string,
  balance: number,
  sign: 1 | -1,
  amount: unknown,
): number | WalletRefusal {
  if (typeof amount !== "number" || !(amount >= 0)) return { reason: "invalid-amount" };
  const isBare = typeof currency === "string";
  const units = (major: number): number => (isBare ? major : toMinorUnits(currency, major));
  const most = isBare ? Number.MAX_SAFE_INTEGER : MAX_MINOR_UNITS;
  if (units(amount) > most) return { reason: "invalid-amount" };
  const after = units(balance) + sign * units(amount);
  if (after < 0) return { reason: "insufficient-funds" };
  if (after > most) return { reason: "wallet-full" };
  return isBare ? after : after / scaleOf(currency);
}

function toMinorUnits(currency: CurrencyDefinition, amount: number): number {
  // 1.005 * 100 is 100.49999999999999. Cutting off the digits that are only noise gives the half that was meant.
  return Math.round(Number((amount * scaleOf(currency)).toPrecision(EXACT_DIGITS)));
}

function scaleOf({ id, decimals }: CurrencyDefinition): number {
  if (SCALES[decimals] !== undefined) return SCALES[decimals];
  throw new TypeError(`The currency ${JSON.stringify(id)} has ${decimals} decimals. Make it with defineCurrency.`);
}
