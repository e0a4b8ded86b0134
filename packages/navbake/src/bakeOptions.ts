import type { Vec3 } from "@jgengine/core";
import { checkList, checkNumber, checkOptions, checkVec3 } from "@jgengine/core/internal";
import type { NavLink, SolidBox } from "@jgengine/core/nav/navMesh";

/** Where geometry goes. It is scaled, then turned, then moved. */
export interface BakePlacement {
  readonly position?: Vec3;
  readonly rotationY?: number;
  readonly scale?: number | Vec3;
}

/** Triangles in either winding. */
export interface BakeTriangles extends BakePlacement {
  /** X, Y and Z of each vertex in turn. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle. By default the vertices are taken in order. */
  readonly indices?: ArrayLike<number>;
}

/** The default scene of a glTF file, at rest. */
export interface BakeModel extends BakePlacement {
  /** A `.glb` or `.gltf` file. Placements that share these bytes read them once. */
  readonly bytes: Uint8Array | ArrayBuffer;
  /** The buffers that the file names, by URI. Nothing is fetched, and images are not needed. */
  readonly resources?: Readonly<Record<string, Uint8Array>>;
  /** Names of nodes to leave out with their children, such as a door that opens. */
  readonly skipNodes?: readonly string[];
}

/** A game's `world`. It needs bounds, and the mesh keeps within them. */
export interface BakeTerrain {
  readonly bounds?: { readonly w: number; readonly d: number };
  groundHeightAt(x: number, z: number): number;
}

/** A level, and who walks it. The defaults are the size of the built-in walker. */
export interface BakeOptions {
  readonly terrain?: BakeTerrain;
  /** From `solidBoxes(ctx)`. */
  readonly objects?: readonly SolidBox[];
  readonly triangles?: readonly BakeTriangles[];
  readonly models?: readonly BakeModel[];
  readonly links?: readonly NavLink[];
  /** Defaults to 0.35 m. It is rounded up to whole cells. */
  readonly agentRadius?: number;
  /** Defaults to 1.8 m. */
  readonly agentHeight?: number;
  /** The highest ledge that is walked up or down. Defaults to 0.4 m. */
  readonly stepHeight?: number;
  /** In radians. Defaults to π/4. */
  readonly maxSlope?: number;
  /** The width of a voxel. Defaults to half the radius, and at least 0.05 m. Halving it takes four times the work. */
  readonly cellSize?: number;
  /** The height of a voxel. Defaults to 0.05 m. */
  readonly cellHeight?: number;
}

/** The numbers of a bake, with their defaults. */
export type Settings = Required<Omit<BakeOptions, "terrain" | "objects" | "triangles" | "models" | "links">>;

const INPUTS = ["objects", "triangles", "models", "links"] as const;
const NUMBERS = ["agentRadius", "agentHeight", "stepHeight", "maxSlope", "cellSize", "cellHeight"];
const MAX_METRES = 1e7;
const PLACEMENT = ["position", "rotationY", "scale"];

/** Checks all that can be checked without reading geometry. */
export function checkBakeOptions(options: BakeOptions): Settings {
  checkOptions("bakeNavMesh", options, ["terrain", ...INPUTS, ...NUMBERS]);
  for (const name of INPUTS) checkList<unknown>(name, options[name] ?? []);
  if (options.terrain !== undefined) checkTerrain(options.terrain);
  for (const [at, box] of (options.objects ?? []).entries()) {
    if (!box?.size) throw new TypeError(`objects[${at}] has no size. Give solidBoxes(ctx), not a list of objects.`);
    checkOptions(`objects[${at}]`, box, ["position", "size", "rotationY"]);
    checkVec3(`objects[${at}].position`, box.position, -MAX_METRES, MAX_METRES);
    checkVec3(`objects[${at}].size`, box.size, 0, MAX_METRES);
    checkNumber(`objects[${at}].rotationY`, box.rotationY ?? 0);
  }
  for (const [at, part] of (options.triangles ?? []).entries()) {
    checkPlacement(`triangles[${at}]`, part, ["positions", "indices"]);
  }
  for (const [at, model] of (options.models ?? []).entries()) {
    checkPlacement(`models[${at}]`, model, ["bytes", "resources", "skipNodes"]);
    if (!(model.bytes instanceof Uint8Array || model.bytes instanceof ArrayBuffer)) {
      throw new TypeError(`models[${at}].bytes must be the file's bytes, as a Uint8Array or an ArrayBuffer.`);
    }
    checkList(`models[${at}].skipNodes`, model.skipNodes ?? []);
  }
  const agentRadius = checkNumber("agentRadius", options.agentRadius ?? 0.35, 0, 100);
  const agentHeight = checkNumber("agentHeight", options.agentHeight ?? 1.8, 0.05, 100);
  const cellSize = checkNumber("cellSize", options.cellSize ?? Math.max(0.05, agentRadius / 2), 0.01, 100);
  if (agentRadius / cellSize > 100) throw new RangeError("cellSize must be at least a hundredth of agentRadius.");
  const stepHeight = checkNumber("stepHeight", options.stepHeight ?? Math.min(0.4, agentHeight / 2), 0);
  if (stepHeight >= agentHeight) throw new RangeError(`stepHeight must be less than agentHeight, ${agentHeight}.`);
  const cellHeight = options.cellHeight ?? Math.min(0.05, agentHeight / 3);
  return {
    agentRadius,
    agentHeight,
    stepHeight,
    maxSlope: checkNumber("maxSlope, in radians,", options.maxSlope ?? Math.PI / 4, 0, 1.55),
    cellSize,
    cellHeight: checkNumber("cellHeight", cellHeight, 0.001, agentHeight / 3),
  };
}

function checkTerrain(terrain: BakeTerrain): void {
  if (typeof terrain?.groundHeightAt !== "function") throw new TypeError("terrain needs a groundHeightAt(x, z).");
  if (!terrain.bounds) throw new TypeError("terrain needs bounds, as in flat({ bounds: { w: 50, d: 50 } }).");
  checkNumber("terrain.bounds.w", terrain.bounds.w, 0.1);
  checkNumber("terrain.bounds.d", terrain.bounds.d, 0.1);
}

function checkPlacement(name: string, placement: BakePlacement, own: readonly string[]): void {
  checkOptions(name, placement, [...own, ...PLACEMENT]);
  const { position = [0, 0, 0], rotationY = 0, scale = 1 } = placement;
  checkVec3(`${name}.position`, position, -MAX_METRES, MAX_METRES);
  checkNumber(`${name}.rotationY`, rotationY);
  checkVec3(`${name}.scale`, typeof scale === "number" ? [scale, scale, scale] : scale, -MAX_METRES, MAX_METRES);
}
