import type { Vec3 } from "@jgengine/core";
import type { ScatterSpecies } from "@jgengine/core/world/features";
import { Color } from "three";
import type { Model, ModelPart } from "../render/model.js";

type Lump = readonly [shape: ModelPart["shape"], size: Vec3, position: Vec3, light: number];

/** It reaches into the ground, which may slope under it. */
const TRUNK: ModelPart = { shape: "cylinder", size: [0.46, 3.6, 0.46], position: [0, 1.2, 0], color: "#75543a" };

const LUMPS: Readonly<Record<ScatterSpecies, readonly Lump[]>> = {
  tree: [
    ["sphere", [3.8, 3.2, 3.8], [0, 4.2, 0], 1],
    ["rock", [2.7, 2.3, 2.6], [1.3, 3.4, 0.5], 0.85],
    ["rock", [2.5, 2.2, 2.6], [-1.1, 3.5, -0.8], 0.9],
    ["rock", [2.4, 2, 2.4], [-0.3, 5.3, 0.4], 1.25],
  ],
  pine: [
    ["cone", [3.8, 3, 3.8], [0, 3.2, 0], 0.85],
    ["cone", [2.9, 2.7, 2.9], [0, 4.7, 0], 1],
    ["cone", [1.9, 2.4, 1.9], [0, 6.2, 0], 1.25],
  ],
  bush: [
    ["rock", [1.5, 1.3, 1.5], [0, 0.4, 0], 1],
    ["rock", [1.1, 0.95, 1.1], [0.6, 0.25, 0.25], 1.25],
    ["rock", [1, 0.9, 1], [-0.5, 0.2, -0.35], 0.85],
  ],
  rock: [
    ["rock", [1.6, 1.5, 1.4], [0, 0.2, 0], 1],
    ["rock", [0.8, 0.7, 0.9], [0.7, 0.05, 0.4], 0.85],
  ],
};

/** The built-in shape of a species, with leaves or stone of a colour. */
export function speciesModel(species: ScatterSpecies, color: string): Model {
  const lumps = LUMPS[species].map(([shape, size, position, light], at): ModelPart => {
    const shade = `#${new Color(color).multiplyScalar(light).getHexString()}`;
    return { shape, size, position, rotation: [0, at, 0], color: shade };
  });
  return { parts: species === "tree" || species === "pine" ? [TRUNK, ...lumps] : lumps };
}
