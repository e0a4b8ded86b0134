import { checkNavMeshData, type NavLink, type NavMeshData } from "../../ai/nav/navMeshData.js";
import { parseAssetSpace } from "../../present/assets/assetSpace.js";
import type { SkyEnvironmentConfig, VolumetricCloudsConfig } from "../../world/environment/sky.js";
import type { WorldBounds } from "../../world/worldFeature.js";
import type {
  EditorUiDocument,
  SceneAsset,
  SceneBake,
  SceneEnvironment,
  SceneTerrain,
  TerrainStroke,
} from "./editorDocument.js";
import { SceneFault } from "./sceneFault.js";
import {
  checked,
  choice,
  color,
  coordinate,
  data,
  direction,
  flag,
  forbid,
  list,
  name,
  number,
  record,
  type Shape,
  table,
  text,
  unless,
  unlessEmpty,
  url,
  vector,
  whole,
} from "./shapes.js";

type Given<T> = Exclude<T, undefined>;

/** The most cells that a terrain's dabs may cover in all, which bounds the time and memory of loading it. */
const MAX_SCULPTED_CELLS = 50_000_000;
/** The most boxes of one asset. */
export const MAX_ASSET_BOXES = 256;
const LEAST_CELLS_IN_DAB = 256;
const share = number(0, 1);
const height = number(-100_000, 100_000);

const boxShape = record<Given<SceneAsset["bounds"]>>({ min: vector, max: vector }, ["min", "max"], ({ min, max }) => {
  if (min.some((least, axis) => least > max[axis])) throw new SceneFault("has a min that is over its max.");
});

export const assetShape = record<SceneAsset>(
  {
    id: name,
    url,
    space: unlessEmpty((value) => {
      const space = data(value);
      checked(() => parseAssetSpace(space), "cannot be used. ");
      return space;
    }),
    bounds: boxShape,
    boxes: list(boxShape, 1, MAX_ASSET_BOXES),
    solid: unless(true, flag),
    license: text(0, 4000),
    credit: text(0, 4000),
  },
  ["id", "url"],
);

export const strokeShape = record<TerrainStroke>(
  {
    brush: choice("raise", "lower", "flatten", "smooth"),
    radius: number(0.1, 1000),
    strength: number(0, 1000),
    height,
    points: list(list(coordinate, 2, 2), 1, 100_000),
  },
  ["brush", "radius", "strength", "points"],
  (stroke) => {
    if (stroke.brush !== "flatten") forbid(stroke, ["height"], 'is only for the brush "flatten".');
    if (stroke.strength > 1 && (stroke.brush === "flatten" || stroke.brush === "smooth")) {
      forbid(stroke, ["strength"], `must be from 0 to 1 for the brush "${stroke.brush}".`);
    }
  },
);

export const terrainShape = record<SceneTerrain>(
  {
    seed: (value) => (typeof value === "number" ? number() : text(0, 200))(value),
    bounds: record<WorldBounds>({ w: number(1), d: number(1) }, ["w", "d"]),
    height: number(0, 10_000),
    baseHeight: height,
    frequency: number(1e-6, 10),
    octaves: whole(1, 10),
    ridged: flag,
    material: choice("grass", "sand", "snow", "rock", "soil", "ash"),
    cellSize: number(0.25, 100),
    strokes: unlessEmpty(list(strokeShape)),
  },
  [],
  ({ strokes = [], cellSize = 1 }) => {
    let cells = 0;
    for (const { radius, points } of strokes) {
      cells += points.length * Math.max(LEAST_CELLS_IN_DAB, (4 * radius * radius) / (cellSize * cellSize));
    }
    if (cells <= MAX_SCULPTED_CELLS) return;
    const message = `cover more than ${MAX_SCULPTED_CELLS} cells. Use fewer or smaller dabs, or a greater cellSize.`;
    throw new SceneFault(message, "too-large", ["strokes"]);
  },
);

const clouds = record<VolumetricCloudsConfig>({
  height: number(10, 10_000),
  thickness: number(10, 5000),
  scale: number(10, 10_000),
  speed: number(-1000, 1000),
});
const GRADIENT = { horizonColor: color, gradientExponent: number(0.01, 10), cloudiness: share };
const IMAGE = { intensity: number(0), rotation: number(), background: flag };
const SOURCE_FIELDS = { gradient: [], hdri: ["url"], cube: ["urls"] };

const source = record<Record<string, unknown>>(
  { kind: choice("gradient", "hdri", "cube"), url, urls: list(url, 6, 6), ...IMAGE },
  ["kind"],
  (given) => {
    const [needed]: string[] = SOURCE_FIELDS[given.kind as keyof typeof SOURCE_FIELDS];
    const others = ["url", "urls", ...(needed ? [] : Object.keys(IMAGE))].filter((key) => key !== needed);
    forbid(given, others, `is not for a source of kind "${given.kind}".`);
    if (needed && !given[needed]) throw new SceneFault(`needs "${needed}".`);
  },
);

export const environmentShape = record<SceneEnvironment>(
  {
    sky: record<SkyEnvironmentConfig>({
      hour: number(0, 24),
      dayLength: number(1),
      zenithColor: color,
      ...GRADIENT,
      volumetricClouds: (value) => (typeof value === "boolean" ? value : clouds(value)),
    }),
    source,
    skyColor: color,
    ...GRADIENT,
    fog: choice("linear", "exponential", "none"),
    fogNear: number(0),
    fogFar: number(1, 100_000),
    fogDensity: number(0.0001, 1),
    sunDirection: direction,
    sunColor: color,
    sunIntensity: number(0),
    ambientColor: color,
    ambientIntensity: number(0),
    shadows: flag,
  },
  [],
  (given) => {
    const { fog = given.fogDensity ? "exponential" : "linear", fogNear = 0, fogFar = 140 } = given;
    const fixed = ["source", "skyColor", "sunDirection", ...Object.keys(GRADIENT)];
    if (given.sky) forbid(given, fixed, 'is decided by "sky". Leave out one of the two.');
    if (fog !== "linear") forbid(given, ["fogNear"], `is only for linear fog, and the fog is "${fog}".`);
    if (fog !== "exponential") forbid(given, ["fogDensity"], `is only for exponential fog, and the fog is "${fog}".`);
    if (fogNear > fogFar) forbid(given, ["fogNear"], `must be at most fogFar, which is ${fogFar}.`);
  },
);

export const placementShape = record<EditorUiDocument["panels"][string]>({ x: share, y: share }, ["x", "y"]);
export const uiShape = record<EditorUiDocument>({ panels: table(placementShape) }, ["panels"]);

const indices = list(list(whole(0)));
const link = record<NavLink>({ id: name, from: vector, to: vector, twoWay: flag, cost: number(0) }, [
  "id",
  "from",
  "to",
]);
const size: Shape = number(0);

export const bakeShape = record<SceneBake>(
  {
    id: name,
    settings: record<Given<SceneBake["settings"]>>({
      agentRadius: size,
      agentHeight: size,
      stepHeight: size,
      maxSlope: size,
      cellSize: size,
      cellHeight: size,
    }),
    source: name,
    mesh: record<NavMeshData>(
      { version: whole(1), vertices: list(coordinate), polygons: indices, surfaces: indices, links: list(link) },
      ["version", "vertices", "polygons"],
      (mesh) => checked(() => checkNavMeshData(mesh), "cannot be used. "),
    ),
  },
  ["id", "mesh"],
);
