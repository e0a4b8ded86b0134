import { checkColor } from "../base/checkOptions.js";

/** Gives `#rgb` or `#rrggbb` as `0xRRGGBB`. Anything else throws, with its name. */
export function hexColor(name: string, color: unknown): number {
  const digits = checkColor(name, color).slice(1);
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}
