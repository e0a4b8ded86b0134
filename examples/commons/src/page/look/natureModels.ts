import type { Model, ModelPart } from "@jgengine/shell";
import { BARK, cone, cylinder, gem, pyramid, ring, rock, STONE } from "./parts.js";

const growing = (...parts: ModelPart[]): Model => ({ parts, sizeVariation: 0.22, springSeconds: 0.5 });
const trunk = (color: string, width: number): ModelPart => cylinder(color, [width, 3.2, width], [0, 1.2, 0]);

function broadleaf(dark: string, middle: string, light: string): Model {
  return growing(
    trunk(BARK, 0.5),
    rock(middle, [3.2, 2.7, 3.2], [0, 3.7, 0]),
    rock(dark, [2.1, 1.8, 2.1], [1.1, 2.9, 0.4], [0, 1, 0]),
    rock(light, [2, 1.7, 2], [-0.9, 3.2, -0.7], [0, 2, 0]),
  );
}

function conifer(low: string, middle: string, top: string): Model {
  return growing(
    trunk(BARK, 0.45),
    cone(low, [3.2, 2.6, 3.2], [0, 2.5, 0]),
    cone(middle, [2.5, 2.3, 2.5], [0, 3.8, 0], [0, 0.4, 0]),
    cone(top, [1.6, 2, 1.6], [0, 5, 0]),
  );
}

const bubbles = ring(7, 0.9, (x, z) => rock("#eaf8ff", [0.16, 0.1, 0.16], [x, 0.05, z]));
const shrub = [rock("#3f8a4c", [1.5, 1.15, 1.5], [0, 0.45, 0]), rock("#55a055", [1, 0.8, 1], [0.5, 0.3, 0.3])];

export const resourceModels: Record<string, Model> = {
  oak: broadleaf("#4a9445", "#62ab48", "#7fbe50"),
  maple: broadleaf("#d9692e", "#ec8f35", "#f4b043"),
  cherry: broadleaf("#ee93b0", "#f9b3c6", "#ffd0dc"),
  birch: growing(
    trunk("#f0ebe0", 0.34),
    ...[0.6, 1.2, 1.8].map((y) => cylinder("#5a5048", [0.3, 0.08, 0.3], [y === 1.2 ? 0.04 : -0.04, y, 0])),
    rock("#a9cc55", [2.2, 3.3, 2.2], [0, 3.8, 0]),
    rock("#c4da62", [1.4, 1.7, 1.4], [0.6, 3, -0.4]),
  ),
  pine: conifer("#2f7350", "#38855a", "#479862"),
  snowPine: conifer("#3d7a62", "#a9cfc4", "#f4f8ff"),
  stump: growing(cylinder(BARK, [0.6, 0.7, 0.6], [0, 0.05, 0]), cylinder("#e8c48c", [0.48, 0.04, 0.48], [0, 0.41, 0])),
  boulder: growing(rock(STONE, [1.9, 1.6, 1.7], [0, 0.45, 0]), rock("#8f9196", [1, 0.8, 1], [0.7, 0.2, 0.5])),
  rubble: growing(...ring(4, 0.4, (x, z) => rock("#8f9196", [0.45, 0.3, 0.4], [x, 0.06, z]))),
  bush: growing(
    ...shrub,
    ...ring(9, 0.6, (x, z, _, i) => {
      const inward = i % 2 ? 0.7 : 1.1;
      return gem("#e8305a", [0.28, 0.28, 0.28], [x * inward, i % 2 ? 0.92 : 0.6, z * inward]);
    }),
  ),
  bareBush: growing(...shrub),
  shoal: growing(
    ...bubbles,
    ...ring(3, 0.5, (x, z, angle) => [
      gem("#ff8a3c", [0.75, 0.34, 0.24], [x, 0.12, z], [0, angle, 0]),
      gem("#ffd9b0", [0.24, 0.4, 0.08], [x - 0.8 * z, 0.16, z + 0.8 * x], [0, angle, 0]),
    ]),
  ),
  ripples: growing(...bubbles),
};

const plant = (...parts: ModelPart[]): Model => ({ parts, castShadow: false });

type Flower = readonly [color: string, height: number, bloomHeight: number];

function flowers(...stems: Flower[]): Model {
  return plant(
    ...ring(stems.length, 0.4, (x, z, _, i) => {
      const [color, top, bloomHeight] = stems[i];
      return [
        pyramid("#58a044", [0.07, top, 0.07], [x, top / 2, z]),
        gem(color, [0.24, bloomHeight, 0.24], [x, top, z]),
      ];
    }),
  );
}

export const plantModels: Record<string, Model> = {
  poppies: flowers(["#f4493c", 0.5, 0.13], ["#f4493c", 0.4, 0.13], ["#ffffff", 0.34, 0.13]),
  lupins: flowers(["#9a7cf0", 0.52, 0.42], ["#ffd83a", 0.36, 0.13], ["#ffd83a", 0.3, 0.13]),
  reeds: plant(
    ...ring(3, 0.22, (x, z, _, i) => [
      pyramid("#7fa648", [0.1, 1.5, 0.1], [x, 0.7 - 0.15 * i, z]),
      gem(BARK, [0.12, 0.4, 0.12], [x, 1.3 - 0.15 * i, z]),
    ]),
  ),
};
