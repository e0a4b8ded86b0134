// What each generator makes, for `replay/engines.test.ts` to compare on Node, Bun and Chromium.
import { hashString } from "../math/rng.js";
import { generateBuilding } from "./buildings/generateBuilding.js";
import { generateCity } from "./city/generateCity.js";
import { biomes } from "./environment/biomes.js";
import { environment } from "./environment/environment.js";
import { grass } from "./environment/grass.js";
import { ocean } from "./environment/ocean.js";
import { road } from "./environment/road.js";
import { scatter } from "./environment/scatter.js";
import { sky } from "./environment/sky.js";
import { terrain } from "./environment/terrain.js";
import { meshVoxels } from "./grids/meshVoxels.js";
import { plots } from "./grids/plots.js";
import { tilemap } from "./grids/tilemap.js";
import { VoxelGrid } from "./grids/voxelGrid.js";
import { resolveVoxelRules } from "./grids/voxelRules.js";
import { GroundPaint } from "./ground/groundPaint.js";
import { meshGround } from "./ground/meshGround.js";
import { roadPatches } from "./ground/paving.js";

/** Each makes a fresh generator, and gives what that makes of a chunk: plain data or typed arrays. */
const GENERATORS = {
  terrain() {
    const heightAt = terrain({ seed: "digest" }).shapeGround();
    return (column, row) => Array.from({ length: 64 }, (_, at) => heightAt(32 * column + at, 32 * row - at));
  },

  land() {
    const lane = road({
      path: [
        [-20, -9],
        [8, 4],
        [30, -2],
      ],
    });
    const forest = { id: "forest", terrain: { soil: {} }, vegetation: scatter({ density: 0.03 }) };
    const world = biomes({ size: 30, biomes: [forest, { id: "dunes", terrain: { material: "sand" } }], roads: lane });
    const source = { heightAt: world.groundHeightAt, colorAt: world.parts[0].colorAt };
    const paint = new GroundPaint();
    paint.add(roadPatches([lane]));
    return (column, row) => {
      const chunk = meshGround(source, { column, row, cellSize: 1 });
      return [chunk, paint.meshOn(chunk), world.solidsNear(32 * column, 32 * row, 32 * column + 32, 32 * row + 32)];
    };
  },

  slabs() {
    const worlds = [tilemap({ map: ["###", "#..", "#.#"], tileSize: 1.7 }), plots({ columns: 2, pathWidth: 1.3 })];
    return (column, row) => worlds.map((world) => [world.mesh(), world.solidsNear(column, row, column + 2, row + 2)]);
  },

  voxel() {
    const grid = new VoxelGrid(resolveVoxelRules({ seed: "digest", height: 16 }));
    return (column, row) => [
      meshVoxels(grid, column, row),
      grid.solidsNear(16 * column, 16 * row, 16 * column, 16 * row),
    ];
  },

  weather() {
    const [sea, turf, day] = [ocean({ level: -1 }), grass(), sky({ dayLength: 700 })];
    const { cellAt } = turf.fieldOn(environment({ terrain: terrain({ seed: "digest" }), water: sea }).land);
    return (column, row) => {
      const seconds = 1234.5 + 97 * column - row;
      return [sea.heightAt(32 * column, 32 * row, seconds), day.sunDirectionAt(seconds), cellAt(9 * column, 9 * row)];
    };
  },

  building: () => (column, row) => generateBuilding({ seed: `${column},${row}` }),

  city: () => (column, row) => column === 0 && row === 0 && generateCity({ seed: "digest", race: true }),
};

const CHUNKS = [
  [0, 0],
  [1, 0],
  [0, -1],
  [-1, -1],
  [3125, -3125],
];

/** A digest of each generator's chunks, which are made "forward" or "backward". */
export function worldDigests(order) {
  const inOrder = (list) => (order === "forward" ? list : [...list].reverse());
  const digest = (made) =>
    hashString(JSON.stringify(made, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)));
  return Object.fromEntries(
    Object.entries(GENERATORS).map(([name, create]) => {
      const make = create();
      return [name, inOrder(inOrder(CHUNKS).map(([column, row]) => digest(make(column, row))))];
    }),
  );
}
