/** A colour in the parts that a colour picker takes. */
export interface NormalizedColor {
  /** `"#rrggbb"`, in lower case. */
  readonly rgb: string;
  /** Two hex digits, or empty if the colour has no alpha. */
  readonly alpha: string;
}

const HEX_COLOR = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** Reads `#rgb` or `#rrggbb`, each with or without an alpha. Null for any other text. */
export function normalizeColor(text: string): NormalizedColor | null {
  if (!HEX_COLOR.test(text)) return null;
  const digits = (text.length > 5 ? text : text.replace(/\w/g, "$&$&")).toLowerCase();
  return { rgb: digits.slice(0, 7), alpha: digits.slice(7) };
}
