import type { Model, ModelPart } from "@jgengine/shell";
import type { BEACON_KINDS } from "../../rules/catalog.js";
import {
  BARK,
  box,
  cone,
  cylinder,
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

/** The height of the floor on which the beacon's flame burns. */
export const LANTERN_HEIGHT = 8.2;

const corners = (make: (x: number, z: number) => ModelPart | ModelPart[]): ModelPart[] =>
  pair((x) => pair((z) => make(x, z)));

function scaffold(height: number): ModelPart[] {
  return [
    ...corners((x, z) => box(TIMBER, [0.18, height, 0.18], [2 * x, height / 2, 2 * z])),
    ...[height - 0.4, height - 2].flatMap((y) =>
      pair((side) => [
        box(BARK, [4.4, 0.14, 0.14], [0, y, 2 * side]),
        box(BARK, [0.14, 0.14, 4.4], [2 * side, y + 0.14, 0]),
      ]),
    ),
    box(TIMBER, [0.08, 1.5, 0.08], [2, height + 0.7, 2]),
    prism(TILE, [0.6, 1.1, 0.05], [1.45, height + 1.1, 2], [0, 0, Math.PI / 2]),
  ];
}

const plinth = box(STONE, [4.4, 1, 4.4], [0, 0, 0]);
const base = [plinth, cylinder("#c2bdb4", [3.8, 2.6, 3.8], [0, 1.8, 0]), box(BARK, [1, 1.8, 0.5], [0, 1.4, 1.7])];
const tower = [
  ...base,
  cylinder(PLASTER, [3.3, 1.8, 3.3], [0, 4, 0]),
  cylinder(TILE, [3.1, 1.4, 3.1], [0, 5.6, 0]),
  cylinder(PLASTER, [2.9, 1.6, 2.9], [0, 7.1, 0]),
  cylinder(BARK, [3.9, 0.3, 3.9], [0, LANTERN_HEIGHT - 0.15, 0]),
  glowing(box(LAMPLIGHT, [0.45, 0.7, 3.32], [0, 4.1, 0])),
];
const lantern = [
  ...ring(4, 1.6, (x, z) => box(BARK, [0.16, 2.4, 0.16], [(x + z) * 0.7, LANTERN_HEIGHT + 1.2, (z - x) * 0.7])),
  cone(TILE, [4.2, 1.5, 4.2], [0, LANTERN_HEIGHT + 3.1, 0]),
];
const stones = ring(5, 1.1, (x, z, angle) => box("#c2bdb4", [1.1, 0.7, 0.7], [x, 0.85, z], [0, angle, 0]));

const beacons: Record<(typeof BEACON_KINDS)[number], Model> = {
  beaconSite: { parts: [plinth, ...stones, ...scaffold(4)] },
  beaconBase: { parts: [...base, ...scaffold(6.5)], springSeconds: 1 },
  beaconTower: { parts: tower, springSeconds: 1 },
  beaconLit: { parts: [...tower, ...lantern], springSeconds: 1 },
};

export const landmarkModels: Record<string, Model> = {
  ...beacons,
  market: {
    parts: [
      box(TIMBER, [3.2, 0.9, 1.4]),
      ...corners((x, z) => box(BARK, [0.14, 2.6, 0.14], [1.6 * x, 1.3, 0.8 * z])),
      ...[-3, -2, -1, 0, 1, 2, 3].map((stripe) =>
        prism(stripe % 2 ? TILE : PLASTER, [2.4, 0.75, 0.54], [0.54 * stripe, 2.85, 0], [0, Math.PI / 2, 0]),
      ),
      ...["#e8305a", "#f4b043", "#7a5ad0"].flatMap((fruit, i) => [
        box("#d9b47c", [0.8, 0.2, 0.7], [i - 1, 1, 0.25]),
        rock(fruit, [0.7, 0.4, 0.6], [i - 1, 1.14, 0.25]),
      ]),
    ],
  },
};
