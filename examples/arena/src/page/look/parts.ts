import type { Vec3 } from "@jgengine/core";
import type { ModelPart } from "@jgengine/shell";

export const box = (color: string, size: Vec3, position?: Vec3): ModelPart => ({ shape: "box", color, size, position });

/** A box that glows. */
export const lamp = (color: string, size: Vec3, position?: Vec3): ModelPart => ({
  ...box(color, size, position),
  glow: true,
});

/** Parts at `count` even steps along an axis, centred on zero. */
export function row(count: number, step: number, make: (at: number, index: number) => ModelPart[]): ModelPart[] {
  return Array.from({ length: count }, (_, index) => make((index - (count - 1) / 2) * step, index)).flat();
}
