import { checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import { searchAmong } from "../environment/fixedSolids.js";
import type { GroundMesh } from "../ground/meshGround.js";
import { rgbOf } from "../ground/rgb.js";
import type { WorldBounds, WorldFeature, WorldSolid } from "../worldFeature.js";
import { meshSlabs } from "./meshSlabs.js";

/** The options of `plots`. */
export interface PlotsWorldConfig {
  /** How many plots lie along X, and along Z. Each is from 1 to 100, and defaults to 4. */
  readonly columns?: number;
  readonly rows?: number;
  /** A plot's side, or its two sides, in metres. Defaults to 12. */
  readonly plotSize?: number | WorldBounds;
  /** Of the paths between and around the plots. Defaults to 3. */
  readonly pathWidth?: number;
  /** How far plots stand above the paths, which are at height 0. Defaults to 0.15. */
  readonly height?: number;
  readonly colors?: { readonly plot?: string; readonly path?: string };
}

/** One parcel of land. */
export interface Plot {
  /** Its column and row, as `"2,0"`. */
  readonly id: string;
  readonly column: number;
  readonly row: number;
  /** The middle of its top. */
  readonly position: Vec3;
  readonly size: WorldBounds;
}

/** A grid of parcels, centred on the origin. */
export interface PlotsWorldFeature extends WorldFeature {
  readonly kind: "plots";
  readonly bounds: WorldBounds;
  /** Row by row, from -X and -Z. */
  readonly plots: readonly Plot[];
  /** The plot at a place, or null on a path and beyond the edge. */
  plotAt(x: number, z: number): Plot | null;
  /** Makes its triangles, for a renderer. */
  mesh(): GroundMesh;
}

/**
 * A world of parcels with paths between them.
 * @capability Divide the land into plots for farms or bases
 */
export function plots(config: PlotsWorldConfig = {}): PlotsWorldFeature {
  checkOptions("plots", config, ["columns", "rows", "plotSize", "pathWidth", "height", "colors"]);
  const { plotSize = 12, colors = {} } = config;
  const columns = checkWhole("plots: columns", config.columns ?? 4, 1, 100);
  const rows = checkWhole("plots: rows", config.rows ?? 4, 1, 100);
  const path = checkNumber("plots: pathWidth", config.pathWidth ?? 3, 0, 100);
  const height = checkNumber("plots: height", config.height ?? 0.15, 0, 100);
  if (typeof plotSize === "object") checkOptions("plots: plotSize", plotSize, ["w", "d"]);
  const [w, d] = (["w", "d"] as const).map((side) =>
    typeof plotSize === "object"
      ? checkNumber(`plots: plotSize.${side}`, plotSize[side], 1, 256)
      : checkNumber("plots: plotSize", plotSize, 1, 256),
  );
  checkOptions("plots: colors", colors, ["plot", "path"]);
  const bed = { height, rgb: rgbOf("plots: colors.plot", colors.plot ?? "#6f9e4c") };
  const paving = { height: 0, rgb: rgbOf("plots: colors.path", colors.path ?? "#c9b8a3") };

  const [xs, zs] = [edgesOf(columns, w, path), edgesOf(rows, d, path)];
  const size = Object.freeze({ w, d });
  const all = Array.from({ length: columns * rows }, (_, at): Plot => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const position = Object.freeze([xs[2 * column + 1] + w / 2, height, zs[2 * row + 1] + d / 2] as const);
    return Object.freeze({ id: `${column},${row}`, column, row, position, size });
  });
  const solids = all.map(
    ({ id, position: [x, , z] }): WorldSolid => ({
      id: `plot:${id}`,
      kind: "plot",
      position: [x, 0, z],
      rotationY: 0,
      size: [w, height, d],
    }),
  );

  function plotAt(x: number, z: number): Plot | null {
    const [column, row] = [Math.floor((x - xs[1]) / (w + path)), Math.floor((z - zs[1]) / (d + path))];
    const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
    return isInside && x <= xs[2 * column + 2] && z <= zs[2 * row + 2] ? all[row * columns + column] : null;
  }

  return {
    kind: "plots",
    bounds: { w: -2 * xs[0], d: -2 * zs[0] },
    plots: Object.freeze(all),
    plotAt,
    groundHeightAt: (x, z, y = 0) => (y >= 0 && plotAt(x, z) ? height : 0),
    solidsNear: height > 0 ? searchAmong(solids) : undefined,
    mesh: () => meshSlabs(xs, zs, (column, row) => (column % 2 === 1 && row % 2 === 1 ? bed : paving)),
  };
}

/** Where each path and plot starts along one axis, and where the last path ends. */
function edgesOf(count: number, side: number, path: number): number[] {
  const start = -(count * (side + path) + path) / 2;
  return Array.from({ length: 2 * count + 2 }, (_, at) => start + (at >> 1) * (side + path) + (at % 2) * path);
}
