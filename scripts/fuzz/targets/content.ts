import { seededRng } from "@jgengine/core";
import { createNavMesh } from "@jgengine/core/nav/navMesh";
import { parseSpriteAtlas, parseTilemap, type TilemapLegend, type TilemapRows } from "@jgengine/core/sprites";
import { mutateJsonText, mutateText, mutateValue } from "../mutate.js";
import type { Target } from "../target.js";

const MESH = {
  version: 1,
  vertices: [0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4, 8, 1, 0, 8, 1, 4, 12, 0, 0, 16, 0, 0, 14, 0, 4],
  polygons: [
    [0, 1, 2, 3],
    [1, 4, 5, 2],
    [6, 7, 8],
  ],
  surfaces: [[0, 1, 2, 0, 2, 3], [], []],
  links: [{ id: "jump", from: [7, 1, 2], to: [14, 0, 1], twoWay: false, cost: 3 }],
};

/** A baked navmesh, and then each kind of query on it. */
export const navMeshes: Target = () => (dice, show) => {
  const mesh = createNavMesh(show(mutateValue(dice, dice.chance(0.5) ? MESH : { ...MESH, surfaces: undefined })));
  const rng = seededRng(1);
  const from = mesh.randomPoint(rng);
  mesh.findPath(from, [14, 0, 2]);
  mesh.raycast(from, [20, 0, 3]);
  mesh.closestPoint([-50, 3, 9]);
  mesh.randomPointNear(rng, from, 5);
  return "decoded";
};

const FRAME = { frame: { x: 0, y: 0, w: 8, h: 8 }, rotated: false, sourceSize: { w: 9, h: 9 }, duration: 80 };
const TAG = { name: "walk", from: 0, to: 1, direction: "pingpong", repeat: "2" };
const ATLASES = [
  { frames: { "walk_01.png": FRAME, "walk_02.png": FRAME }, meta: { image: "a.png" } },
  { frames: [{ filename: "walk1", ...FRAME }, FRAME], meta: { frameTags: [TAG] } },
  { textures: [{ image: "a.png", frames: [{ filename: "walk_1.png", ...FRAME }] }] },
  { frames: { 1: FRAME, 2: FRAME }, animations: { run: ["1", "2"] } },
].map((atlas) => JSON.stringify(atlas));

/** The JSON of TexturePacker and Aseprite. */
export const atlases: Target = () => (dice, show) => {
  parseSpriteAtlas(show(mutateJsonText(dice, dice.pick(ATLASES))));
  return "decoded";
};

const LEGEND = { "#": "wall", o: 3, x: null };

/** Maps as text, lines and numbers, and their legends. */
export const tilemaps: Target = () => (dice, show) => {
  const [map, legend] = dice.pick([
    () => [mutateText(dice, "\n  ####\n  #o.x\n  ####\n"), LEGEND],
    () => [mutateText(dice, "#\n#\n"), LEGEND],
    () => [mutateValue(dice, ["#o", [1, -1]]), LEGEND],
    () => ["#ox", mutateValue(dice, LEGEND)],
  ])();
  parseTilemap(show(map) as TilemapRows, show(legend) as TilemapLegend);
  return "decoded";
};
