import type { Vec3 } from "@jgengine/core";
import type { Model, ModelPart } from "@jgengine/shell";
import type { BuildingKind } from "../../rules/catalog.js";
import {
  BARK,
  box,
  cone,
  cylinder,
  gem,
  glowing,
  LAMPLIGHT,
  PLASTER,
  pair,
  prism,
  ring,
  rock,
  STONE,
  TILE,
  TIMBER,
} from "./parts.js";

const built = (...parts: ModelPart[]): Model => ({ parts, springSeconds: 0.6 });

/** Where a windmill's sails turn, in its own frame. */
export const SAIL_HUB: Vec3 = [0, 5.1, 1.55];

export const sails: Model = {
  parts: [
    rock(BARK, [0.5, 0.5, 0.7], [0, 0, 0]),
    ...ring(4, 1, (x, y, angle) => [
      box(BARK, [0.12, 3, 0.1], [1.5 * x, 1.5 * y, 0.1], [0, 0, -angle]),
      box("#fffaf0", [0.72, 2.2, 0.04], [1.85 * x + 0.4 * y, 1.85 * y - 0.4 * x, 0.08], [0, 0, -angle]),
    ]),
  ],
};

export const flame: Model = {
  castShadow: false,
  parts: [
    glowing(cone("#ffcf4a", [0.45, 1, 0.45])),
    ...ring(4, 0.18, (x, z, _, i) => glowing(gem(i % 2 ? "#ff7a2a" : "#ffa030", [0.36, 0.7, 0.36], [x, 0.28, z]))),
  ],
};

// Each building reaches below its origin, so that it still meets the ground on a slope.
export const buildingModels: Record<BuildingKind, Model> = {
  campfire: built(
    ...ring(8, 0.62, (x, z, angle) => rock(STONE, [0.42, 0.36, 0.36], [x, 0.08, z], [0, angle, 0])),
    ...ring(3, 0, (_x, _z, angle) => box(BARK, [0.16, 0.16, 1], [0, 0.16, 0], [0, angle, 0])),
    ...pair((side) => cylinder(TIMBER, [0.24, 0.8, 0.24], [0.9 * side, 0.1, 0], [Math.PI / 2, 0, 0])),
  ),
  garden: built(
    box("#6b4a30", [2.6, 0.9, 2.6], [0, -0.2, 0]),
    ...pair((side) => [
      box(TIMBER, [0.14, 1, 2.8], [1.33 * side, -0.16, 0]),
      box(TIMBER, [2.8, 0.98, 0.14], [0, -0.16, 1.33 * side]),
    ]),
    ...[-0.8, 0, 0.8].flatMap((x) =>
      [-0.8, 0, 0.8].flatMap((z) => [
        rock("#5cae4e", [0.56, 0.5, 0.56], [x, 0.45, z]),
        gem("#e8305a", [0.22, 0.22, 0.22], [x + 0.1, 0.7, z + 0.12]),
      ]),
    ),
  ),
  cottage: built(
    box(STONE, [3.4, 1.1, 3], [0, -0.2, 0]),
    box(PLASTER, [3.2, 1.9, 2.8], [0, 1.3, 0]),
    prism(PLASTER, [3.2, 1.4, 2.8], [0, 2.95, 0]),
    box(BARK, [3.3, 0.14, 2.9], [0, 2.2, 0]),
    box("#3f7f8c", [0.78, 1.45, 0.1], [0, 1.05, 1.42]),
    box(STONE, [1.1, 0.5, 0.5], [0, -0.05, 1.65]),
    box(STONE, [0.5, 1.5, 0.5], [0.9, 3.4, -0.6]),
    glowing(cylinder(LAMPLIGHT, [0.5, 2.86, 0.5], [0, 2.8, 0], [Math.PI / 2, 0, 0])),
    glowing(box(LAMPLIGHT, [3.26, 0.6, 0.8], [0, 1.45, 0])),
    ...pair((side) => [
      box(TILE, [2.65, 0.18, 3.4], [0.95 * side, 2.92, 0], [0, 0, -0.72 * side]),
      box(BARK, [0.18, 1.9, 0.18], [1.56 * side, 1.3, 1.36]),
      box(BARK, [0.18, 1.9, 0.18], [1.56 * side, 1.3, -1.36]),
      glowing(box(LAMPLIGHT, [0.5, 0.58, 2.86], [0.98 * side, 1.45, 0])),
      box(TIMBER, [0.66, 0.16, 0.22], [0.98 * side, 1.06, 1.5]),
      rock("#f0668a", [0.6, 0.22, 0.22], [0.98 * side, 1.18, 1.52]),
    ]),
  ),
  windmill: built(
    cylinder(STONE, [3, 1.8, 3], [0, 0.2, 0]),
    cylinder(PLASTER, [2.7, 2, 2.7], [0, 2.1, 0]),
    cylinder(TIMBER, [3.1, 0.16, 3.1], [0, 3.1, 0]),
    cylinder(PLASTER, [2.3, 2.2, 2.3], [0, 4.2, 0]),
    cone("#4a7fa8", [3, 1.8, 3], [0, 6.15, 0]),
    box(BARK, [0.8, 1.6, 0.4], [0, 0.8, 1.35]),
    box(BARK, [0.2, 0.2, 1], [0, SAIL_HUB[1], 1.1]),
    glowing(box(LAMPLIGHT, [0.4, 0.55, 2.32], [0, 3.9, 0])),
    glowing(box(LAMPLIGHT, [2.72, 0.55, 0.4], [0, 2.2, 0])),
  ),
};
