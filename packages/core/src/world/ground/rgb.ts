import { hexColor } from "../../math/hexColor.js";
import { lerp } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";

/** The red, green and blue of `#rgb` or `#rrggbb`, from 0 to 1. Anything else throws, with its name. */
export function rgbOf(name: string, color: string): Vec3 {
  const value = hexColor(name, color);
  return [(value >> 16) / 255, ((value >> 8) & 255) / 255, (value & 255) / 255];
}

export function mixRgb(from: Vec3, to: Vec3, share: number): Vec3 {
  if (share === 0) return from;
  return [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)];
}
