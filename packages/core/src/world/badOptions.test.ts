import { expect, test } from "bun:test";
import { deriveBuildingLots } from "./buildings/deriveBuildingLots.js";
import { generateBuilding } from "./buildings/generateBuilding.js";
import { generateBuildingDistrict } from "./buildings/generateBuildingDistrict.js";
import { biomes } from "./environment/biomes.js";
import { building } from "./environment/building.js";
import { city } from "./environment/city.js";
import { grass } from "./environment/grass.js";
import { pad } from "./environment/pad.js";
import { scatter } from "./environment/scatter.js";
import { terrain } from "./environment/terrain.js";
import { voxel } from "./grids/voxel.js";
import { createStreaming } from "./streaming/createStreaming.js";

const GENERATORS = [terrain, scatter, grass, biomes, building, city, voxel, createStreaming];

test("a seed that would turn into the same text as others is refused", () => {
  for (const make of [...GENERATORS, generateBuilding, generateBuildingDistrict, deriveBuildingLots]) {
    for (const seed of [Number.NaN, { world: 1 }]) expect(() => make({ seed })).toThrow("seed must be text or");
  }
});

test("a city refuses what its lots would override, and a biome a terrain that is no options", () => {
  expect(() => city({ building: { floors: 3 } })).toThrow('building has no option "floors"');
  expect(() => biomes({ biomes: [{ id: "a", terrain: "sand" }] })).toThrow("biomes[0].terrain takes options");
});

test("a place that is text, and lots too far apart to index, are refused by name", () => {
  expect(() => pad({ center: "12", size: { w: 1, d: 1 } })).toThrow("pad: center must be [x, z]");
  expect(() => deriveBuildingLots({ roads: [], spacing: 1e12 })).toThrow("spacing");
});
