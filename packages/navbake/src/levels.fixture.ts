import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Document, WebIO } from "@gltf-transform/core";

export const MODELS =
  process.env.JGENGINE_MODELS ?? fileURLToPath(new URL("../../../../shared/models", import.meta.url));

const FACES = [0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3];

/** A document with a named node for each box, which is given by its least and greatest corner. */
export function documentOf(boxes) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i >> 2, (i >> 1) & 1, i & 1]);
  const indices = [0, 4, 8, 12, 16, 20].flatMap((face) => [0, 1, 2, 0, 2, 3].map((i) => FACES[face + i]));
  const cube = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", new Float32Array(corners)))
    .setIndices(accessor("SCALAR", new Uint16Array(indices)));
  const mesh = document.createMesh().addPrimitive(cube);
  for (const [name, min, max] of boxes) {
    const size = max.map((part, axis) => part - min[axis]);
    scene.addChild(document.createNode(name).setMesh(mesh).setTranslation(min).setScale(size));
  }
  return document;
}

export const glbOf = (boxes) => new WebIO().writeBinary(documentOf(boxes));

/** Stand-ins of the same sizes as the dungeon models. */
export async function generatedKit() {
  const steps = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [`step${i}`, [-2, 0, 0], [2, 0.5 + i / 2, 4 - i / 2]]);
  return {
    floor: await glbOf([["floor", [-2, -0.1, -2], [2, 0.05, 2]]]),
    wall: await glbOf([["wall", [-2, 0, -0.5], [2, 4, 0.5]]]),
    stairs: await glbOf(steps),
    doorway: await glbOf([
      ["left", [-2, 0, -0.5], [-1, 4, 0.5]],
      ["right", [1, 0, -0.5], [2, 4, 0.5]],
      ["lintel", [-1, 2.75, -0.5], [1, 4, 0.5]],
      ["wall_doorway_door", [-1, 0, -0.4], [1, 2.75, 0.4]],
    ]),
  };
}

/** The dungeon models, or null where they are absent. */
export function dungeonKit() {
  const files = { floor: "floor_tile_large", wall: "wall", stairs: "stairs", doorway: "wall_doorway" };
  const paths = Object.entries(files).map(([part, name]) => [part, join(MODELS, `${name}.glb`)]);
  if (!paths.every(([, path]) => existsSync(path))) return null;
  return Object.fromEntries(paths.map(([part, path]) => [part, readFileSync(path)]));
}

/** Two rooms with a wall at z = 2, whose doorway is at x = 4. In the far one, stairs at x = -4 rise to a gallery. */
export function dungeonOf(kit, { isDoorOpen = true } = {}) {
  const tiles = (y, zs) => zs.flatMap((z) => [-4, 0, 4].map((x) => ({ bytes: kit.floor, position: [x, y, z] })));
  const models = [
    ...tiles(0, [4, 0, -4, -8]),
    ...tiles(4, [-8]),
    ...[-4, 0].map((x) => ({ bytes: kit.wall, position: [x, 0, 2] })),
    { bytes: kit.doorway, position: [4, 0, 2], skipNodes: isDoorOpen ? ["wall_doorway_door"] : [] },
    { bytes: kit.stairs, position: [-4, 0, -6] },
  ];
  return { models, stepHeight: 0.6 };
}
