import { checkCallback, checkList, checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { noiseField } from "../../math/noise.js";
import type { Vec3 } from "../../math/vec3.js";
import { rgbOf } from "../ground/rgb.js";
import { checkBounds, type WorldBounds } from "../worldFeature.js";

/** How a kind of block looks. */
export interface VoxelBlock {
  readonly color: string;
  /** The colour of its upper face. Defaults to `color`. */
  readonly top?: string;
}

/** The options of `voxel`. A block is a cube of 1 m, named by its corner at -X, -Y and -Z. */
export interface VoxelWorldConfig {
  readonly seed?: string | number;
  /** Even whole numbers. Without them the world has no edge. */
  readonly bounds?: WorldBounds;
  /** Blocks lie from height 0 up to this, which is at most 256. Defaults to 64. */
  readonly height?: number;
  /** The mean height of the ground. Defaults to a quarter of `height`. */
  readonly groundLevel?: number;
  /** The most that the ground rises or falls. Defaults to as much as fits, up to 12. */
  readonly hills?: number;
  /** Hills for each metre. Defaults to 0.02. */
  readonly frequency?: number;
  /** Kinds of block by name, beside or in place of "grass", "dirt", "stone", "sand", "wood" and "leaves". */
  readonly blocks?: Readonly<Record<string, VoxelBlock>>;
  /** The blocks under the surface, from the top. The last goes on to the floor. Defaults to grass, 3 of dirt, then stone. */
  readonly layers?: readonly string[];
  /** A pure function with the last word on each block, for caves, ores and trees. `ground` is that column's height. */
  generate?(x: number, y: number, z: number, block: string | null, ground: number): string | null;
}

/** Checked options. A block's code is its index in `names`, and air's is 0. */
export interface VoxelRules {
  readonly bounds?: WorldBounds;
  readonly height: number;
  readonly names: readonly (string | null)[];
  readonly looks: readonly { readonly side: Vec3; readonly top: Vec3 }[];
  /** Throws, with `label`, for a name that no block has. */
  codeOf(label: string, name: string | null): number;
  hasColumn(x: number, z: number): boolean;
  /** The generated codes of a column, by height. */
  columnAt(x: number, z: number): (y: number) => number;
}

const OPTIONS = ["seed", "bounds", "height", "groundLevel", "hills", "frequency", "blocks", "layers", "generate"];
const MAX_KINDS = 255;
const BLOCKS: Readonly<Record<string, VoxelBlock>> = {
  grass: { color: "#7d7a45", top: "#6aa84a" },
  dirt: { color: "#8a6642" },
  stone: { color: "#8d9096" },
  sand: { color: "#dccb92" },
  wood: { color: "#7a5530", top: "#b08a55" },
  leaves: { color: "#3f8038" },
};

export function resolveVoxelRules(config: VoxelWorldConfig): VoxelRules {
  checkOptions("voxel", config, OPTIONS);
  checkSeed("voxel", config.seed);
  const { seed, frequency, blocks = {}, generate } = config;
  const bounds = config.bounds === undefined ? undefined : checkBounds(config.bounds);
  if (bounds && (bounds.w % 2 !== 0 || bounds.d % 2 !== 0))
    throw new RangeError(`voxel: bounds must be even whole numbers, not ${bounds.w} by ${bounds.d}.`);
  const height = checkWhole("voxel: height", config.height ?? 64, 1, 256);
  const level = checkWhole("voxel: groundLevel", config.groundLevel ?? Math.floor(height / 4), 0, height);
  const room = Math.min(level, height - level);
  const amplitude = checkNumber("voxel: hills", config.hills ?? Math.min(room, 12), 0, room);
  const noise = noiseField({ seed, frequency, amplitude, baseHeight: level, octaves: 3 }, "voxel");
  if (generate !== undefined) checkCallback("voxel: generate", generate);

  const kinds = Object.entries({ ...BLOCKS, ...Object.fromEntries(namedEntries("voxel: blocks", blocks)) });
  if (kinds.length > MAX_KINDS)
    throw new RangeError(`voxel: blocks makes ${kinds.length} kinds with the built-in ones, and ${MAX_KINDS} fit.`);
  const looks = kinds.map(([name, block]) => {
    const label = `voxel: blocks.${name}`;
    checkOptions(label, block, ["color", "top"]);
    return { side: rgbOf(`${label}.color`, block.color), top: rgbOf(`${label}.top`, block.top ?? block.color) };
  });
  const names = [null, ...kinds.map(([name]) => name)];
  const codes = new Map(names.map((name, code) => [name, code]));
  function codeOf(label: string, name: string | null): number {
    const code = codes.get(name);
    if (code !== undefined) return code;
    throw new RangeError(`${label} must be null or one of ${names.slice(1).join(", ")}, not ${JSON.stringify(name)}.`);
  }
  const layers = checkList("voxel: layers", config.layers ?? ["grass", "dirt", "dirt", "dirt", "stone"], 1).map(
    (name, at) => codeOf(`voxel: layers[${at}]`, name),
  );

  const floor: Vec3 = [0.2, 0.2, 0.22];
  return {
    bounds,
    height,
    names,
    // Air has no look, so its place holds the floor's.
    looks: [{ side: floor, top: floor }, ...looks],
    codeOf,
    hasColumn: (x, z) => !bounds || (Math.abs(x + 0.5) < bounds.w / 2 && Math.abs(z + 0.5) < bounds.d / 2),
    columnAt(x, z) {
      const ground = Math.round(noise.sampleHeight(x + 0.5, z + 0.5));
      return (y) => {
        const code = y < ground ? layers[Math.min(ground - 1 - y, layers.length - 1)] : 0;
        return generate ? codeOf("What voxel's generate gives", generate(x, y, z, names[code], ground)) : code;
      };
    },
  };
}
