import type { Model } from "@jgengine/shell";
import { cylinder, gem, pair, ring, rock, STONE, sphere, TIMBER } from "./parts.js";

const log = (x: number, y: number) => cylinder(TIMBER, [0.3, 1.1, 0.3], [x, y, 0], [Math.PI / 2, 0, 0]);

export const pileModels: Record<string, Model> = {
  woodPile: { parts: [...pair((side) => log(0.16 * side, 0.15)), log(0, 0.4)] },
  stonePile: {
    parts: [
      ...ring(3, 0.25, (x, z) => rock(STONE, [0.45, 0.4, 0.45], [x, 0.16, z])),
      rock(STONE, [0.4, 0.36, 0.4], [0, 0.42, 0]),
    ],
  },
  fishPile: {
    parts: [
      cylinder(TIMBER, [0.75, 0.3, 0.75], [0, 0.15, 0]),
      ...ring(3, 0.16, (x, z, angle) => gem("#7fc4e4", [0.2, 0.18, 0.6], [x, 0.38, z], [0.3, angle, 0])),
    ],
  },
  berriesPile: {
    parts: [
      cylinder(TIMBER, [0.75, 0.3, 0.75], [0, 0.15, 0]),
      ...ring(5, 0.18, (x, z) => sphere("#e8305a", [0.26, 0.26, 0.26], [x, 0.36, z])),
    ],
  },
};
