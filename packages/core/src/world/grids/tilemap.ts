import { checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { clamp } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import { searchAmong } from "../environment/fixedSolids.js";
import type { GroundMesh } from "../ground/meshGround.js";
import { rgbOf } from "../ground/rgb.js";
import type { WorldBounds, WorldFeature, WorldSolid } from "../worldFeature.js";
import { mergeCells } from "./mergeCells.js";
import { meshSlabs, type Slab } from "./meshSlabs.js";
import { parseTilemap } from "./parseTilemap.js";

/** What a character of a map stands for. */
export interface TileKind {
  /** Its name in lookups, rays and contacts. Defaults to the character. */
  readonly id?: string;
  /** Above 0, the default, the tile is a solid box of this many metres: a step, a platform or a wall. */
  readonly height?: number;
  readonly color?: string;
}

/** The options of `tilemap`. */
export interface TilemapWorldConfig {
  /** Text with a line for each row, or a list of lines. The first row lies at -Z, and the first column at -X. */
  readonly map: string | readonly string[];
  /** By character. Unless listed, `#` is a "wall" of 2.5 m, and `.` and a space are "floor". */
  readonly legend?: Readonly<Record<string, TileKind>>;
  /** A tile's side in metres. Defaults to 2. */
  readonly tileSize?: number;
}

/** One tile of a world. */
export interface WorldTile {
  readonly id: string;
  readonly column: number;
  readonly row: number;
  /** The middle of its top. */
  readonly position: Vec3;
}

/** A world of square tiles, centred on the origin. */
export interface TilemapWorldFeature extends WorldFeature {
  readonly kind: "tilemap";
  readonly bounds: WorldBounds;
  /** The tile at a place, or null beyond the map. */
  tileAt(x: number, z: number): WorldTile | null;
  /** The tiles with an id of the legend's, in reading order. */
  tilesOf(id: string): WorldTile[];
  /** Makes its triangles, for a renderer. */
  mesh(): GroundMesh;
}

const MAX_SIDE = 256;
const FLOOR = { id: "floor" };
const DEFAULT_LEGEND = { ".": FLOOR, " ": FLOOR, "#": { id: "wall", height: 2.5 } };

/**
 * A world of floors, steps and walls from rows of text.
 * @capability Make a dungeon, maze or arena from a text map
 */
export function tilemap(config: TilemapWorldConfig): TilemapWorldFeature {
  checkOptions("tilemap", config, ["map", "legend", "tileSize"]);
  const { map, legend = {} } = config;
  const size = checkNumber("tilemap: tileSize", config.tileSize ?? 2, 0.5, 16);
  const own = Object.fromEntries(namedEntries("tilemap: legend", legend));
  if (typeof map !== "string") for (const line of checkList("tilemap: map", map)) checkString("tilemap: a row", line);
  const listed = Object.entries<TileKind>({ ...DEFAULT_LEGEND, ...own });
  const kinds = listed.map(([character, kind]) => checkKind(character, kind));
  const indexes = Object.fromEntries(listed.map(([character], index) => [character, index]));
  const { columns, rows, tiles } = parseTilemap(map, indexes, "tilemap: map");
  if (columns < 1 || columns > MAX_SIDE || rows > MAX_SIDE)
    throw new RangeError(`tilemap: map must be from 1 to ${MAX_SIDE} tiles each way, not ${columns} by ${rows}.`);
  const cells = new Uint32Array(columns * rows);
  for (const { x, y, frame } of tiles) cells[(rows - 1 - y) * columns + x] = frame as number;

  const xOf = (column: number): number => (column - columns / 2) * size;
  const zOf = (row: number): number => (row - rows / 2) * size;
  const columnOf = (x: number): number => Math.floor(x / size + columns / 2);
  const rowOf = (z: number): number => Math.floor(z / size + rows / 2);
  const kindAt = (column: number, row: number) => kinds[cells[row * columns + column]];
  function tileOf(column: number, row: number): WorldTile {
    const { id, height } = kindAt(column, row);
    return { id, column, row, position: [xOf(column + 0.5), height, zOf(row + 0.5)] };
  }

  const raised = cells.map((index) => (kinds[index].height > 0 ? index + 1 : 0));
  const solids = mergeCells(raised, columns, rows).map(
    ({ value, min: [column, , row], size: [w, , d] }): WorldSolid => ({
      id: `tile:${column},${row}`,
      kind: kinds[value - 1].id,
      position: [xOf(column + w / 2), 0, zOf(row + d / 2)],
      rotationY: 0,
      size: [w * size, kinds[value - 1].height, d * size],
    }),
  );

  return {
    kind: "tilemap",
    bounds: { w: columns * size, d: rows * size },
    groundHeightAt: (x, z, y = 0) =>
      y < 0 ? 0 : (kindAt(clamp(columnOf(x), 0, columns - 1), clamp(rowOf(z), 0, rows - 1))?.height ?? 0),
    solidsNear: searchAmong(solids),
    tileAt(x, z) {
      const [column, row] = [columnOf(x), rowOf(z)];
      return column >= 0 && row >= 0 && column < columns && row < rows ? tileOf(column, row) : null;
    },
    tilesOf(id) {
      if (!kinds.some((kind) => kind.id === id)) throw new RangeError(`tilemap: the legend has no tile "${id}".`);
      return [...cells].flatMap((index, at) =>
        kinds[index].id === id ? [tileOf(at % columns, Math.floor(at / columns))] : [],
      );
    },
    mesh() {
      const edges = (count: number, of: (at: number) => number) => Array.from({ length: count + 1 }, (_, at) => of(at));
      return meshSlabs(edges(columns, xOf), edges(rows, zOf), kindAt);
    },
  };
}

function checkKind(character: string, kind: TileKind): Slab & { readonly id: string } {
  const label = `tilemap: legend[${JSON.stringify(character)}]`;
  if ([...character].length !== 1) throw new RangeError(`${label} must be keyed by one character.`);
  checkOptions(label, kind, ["id", "height", "color"]);
  const height = checkNumber(`${label}.height`, kind.height ?? 0, 0, 100);
  const rgb = rgbOf(`${label}.color`, kind.color ?? (height > 0 ? "#8b8f99" : "#c9b8a3"));
  return { id: checkString(`${label}.id`, kind.id ?? character), height, rgb };
}
