import type { Model } from "@jgengine/shell";
import type { VILLAGER_KINDS } from "../../rules/catalog.js";
import { BARK, box, cone, cylinder, gem, pair, rock, sphere, TIMBER } from "./parts.js";

const SKIN = "#f3c39a";
const DARK = "#3c3438";
const STRAW = "#f0d283";

function villager(coat: string): Model {
  return {
    bob: 0.16,
    springSeconds: 0.5,
    parts: [
      ...pair((side) => [
        box("#54413a", [0.19, 0.45, 0.24], [0.14 * side, 0.22, 0]),
        box(coat, [0.16, 0.48, 0.18], [0.38 * side, 0.84, 0], [0, 0, 0.3 * side]),
        rock(SKIN, [0.17, 0.17, 0.17], [0.47 * side, 0.57, 0]),
        box(DARK, [0.06, 0.1, 0.04], [0.12 * side, 1.38, 0.29]),
      ]),
      cylinder(coat, [0.62, 0.7, 0.52], [0, 0.76, 0]),
      box(TIMBER, [0.36, 0.34, 0.18], [0, 0.84, -0.32]),
      sphere(SKIN, [0.62, 0.58, 0.6], [0, 1.36, 0]),
      sphere(BARK, [0.64, 0.5, 0.54], [0, 1.42, -0.08]),
      cylinder(STRAW, [1, 0.06, 1], [0, 1.6, 0], [-0.12, 0, 0]),
      cylinder(coat, [0.54, 0.1, 0.54], [0, 1.67, -0.01], [-0.12, 0, 0]),
      cone(STRAW, [0.54, 0.3, 0.54], [0, 1.86, -0.03], [-0.12, 0, 0]),
    ],
  };
}

const villagers: Record<(typeof VILLAGER_KINDS)[number], Model> = {
  villagerRed: villager("#e0483e"),
  villagerBlue: villager("#3b7fdb"),
  villagerGold: villager("#f0a022"),
  villagerPlum: villager("#9a55c4"),
};

export const creatureModels: Record<string, Model> = {
  ...villagers,
  sheep: {
    bob: 0.07,
    sizeVariation: 0.18,
    parts: [
      sphere("#fffaf0", [0.95, 0.85, 1.3], [0, 0.7, 0]),
      rock(DARK, [0.38, 0.42, 0.5], [0, 0.88, 0.72]),
      rock("#fffaf0", [0.38, 0.24, 0.34], [0, 1.1, 0.62]),
      ...pair((side) => [
        gem(DARK, [0.28, 0.1, 0.12], [0.26 * side, 0.98, 0.66]),
        box(DARK, [0.12, 0.44, 0.12], [0.22 * side, 0.2, 0.32]),
        box(DARK, [0.12, 0.44, 0.12], [0.22 * side, 0.2, -0.32]),
      ]),
    ],
  },
  rabbit: {
    bob: 0.35,
    sizeVariation: 0.15,
    parts: [
      rock("#c49a6c", [0.38, 0.38, 0.52], [0, 0.19, 0]),
      rock("#c49a6c", [0.28, 0.26, 0.3], [0, 0.4, 0.22]),
      gem("#ffffff", [0.18, 0.18, 0.18], [0, 0.22, -0.28]),
      ...pair((side) => gem("#d8b088", [0.1, 0.38, 0.08], [0.07 * side, 0.64, 0.17])),
    ],
  },
  duck: {
    parts: [
      rock("#ffffff", [0.5, 0.42, 0.75], [0, 0.1, 0]),
      rock("#2f8a5c", [0.28, 0.3, 0.28], [0, 0.42, 0.26]),
      gem("#ffa726", [0.14, 0.08, 0.26], [0, 0.4, 0.44]),
    ],
  },
};
