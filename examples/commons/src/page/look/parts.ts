import type { Vec3 } from "@jgengine/core";
import type { ModelPart } from "@jgengine/shell";

type PartMaker = (color: string, size: Vec3, position?: Vec3, rotation?: Vec3) => ModelPart;

const maker =
  (shape: ModelPart["shape"]): PartMaker =>
  (color, size, position, rotation) => ({ shape, color, size, position, rotation });

export const box = maker("box");
export const sphere = maker("sphere");
export const rock = maker("rock");
export const gem = maker("gem");
export const cylinder = maker("cylinder");
export const cone = maker("cone");
export const pyramid = maker("pyramid");
export const prism = maker("prism");

export const glowing = (part: ModelPart): ModelPart => ({ ...part, glow: true });

/** Parts for the left and the right, from a `side` of 1 and of -1. */
export const pair = (make: (side: number) => ModelPart | ModelPart[]): ModelPart[] => [1, -1].flatMap(make);

/** Parts at even steps around a circle. */
export function ring(
  count: number,
  radius: number,
  make: (x: number, z: number, angle: number, index: number) => ModelPart | ModelPart[],
): ModelPart[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return make(radius * Math.sin(angle), radius * Math.cos(angle), angle, index);
  }).flat();
}

export const BARK = "#80583a";
export const TIMBER = "#a8764a";
export const STONE = "#aaa8a4";
export const PLASTER = "#fbefd8";
export const TILE = "#cf5a3e";
export const LAMPLIGHT = "#ffd977";
