import { hexColor } from "../../math/hexColor.js";

/** A colour in sRGB: `0xRRGGBB`, `"#rrggbb"` or `"#rgb"`. */
export type EffectColor = number | string;

/** Gives a colour as `0xRRGGBB`, or throws with its name. */
export function colorNumber(name: string, color: unknown): number {
  if (typeof color === "number" && Number.isInteger(color) && color >= 0 && color <= 0xffffff) return color;
  if (typeof color === "string") return hexColor(name, color);
  throw new TypeError(`${name} must be a colour such as 0xff8800 or "#ff8800", not ${JSON.stringify(color)}.`);
}
