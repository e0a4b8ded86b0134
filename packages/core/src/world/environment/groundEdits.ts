import { checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { lerp, smoothstep } from "../../math/scalar.js";
import { checkPlanPoint, gapBetween, gapToSegment, type PlanPoint } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { HeightAt } from "./environmentPart.js";

/** Levels a circle. */
export interface TerrainFlattenMask {
  readonly center: PlanPoint;
  readonly radius: number;
  /** The metres beyond that over which it eases back. Defaults to half the radius. */
  readonly falloff?: number;
  /** Defaults to the ground's at the centre. */
  readonly height?: number;
}

/** Raises a round hill, or with a negative height sinks a hollow. */
export interface TerrainSculpt {
  readonly center: PlanPoint;
  readonly radius: number;
  readonly height: number;
}

/** Cuts a channel along a path, such as a river's bed. */
export interface TerrainCarve {
  readonly path: readonly PlanPoint[];
  /** From bank to bank. */
  readonly width: number;
  readonly depth: number;
}

/** Changes to generated ground, which are made in this order. Each costs only the places that it reaches. */
export interface TerrainEdits {
  /** Hills, or the `sculpt` of `environmentContentFromDocument`. */
  readonly sculpt?: readonly TerrainSculpt[] | ((below: HeightAt) => HeightAt);
  readonly flatten?: readonly TerrainFlattenMask[];
  readonly carve?: readonly TerrainCarve[];
}

/** A change to the height `y` within `reach` metres of some points. */
export interface GroundEdit {
  readonly points: readonly PlanPoint[];
  readonly reach: number;
  apply(y: number, at: PlanPoint): number;
}

const MAX_REACH = 1000;

/** Ground with edits made in their order. */
export function edited(below: HeightAt, edits: readonly GroundEdit[]): HeightAt {
  if (edits.length === 0) return below;
  const grid = new PlanGrid<GroundEdit>();
  for (const edit of edits) grid.add(edit, edit.points, edit.reach);
  return (x, z) => grid.at(x, z).reduce((y, edit) => edit.apply(y, [x, z]), below(x, z));
}

/** Checks a terrain's edits, and gives its ground with them. */
export function withEdits(below: HeightAt, { sculpt = [], flatten = [], carve = [] }: TerrainEdits): HeightAt {
  const each = <T>(field: string, list: readonly T[], make: (path: string, item: T) => GroundEdit): GroundEdit[] =>
    checkList(`terrain: ${field}`, list).map((item, index) => make(`terrain: ${field}[${index}]`, item));
  const sculpted = typeof sculpt === "function" ? sculpt(below) : edited(below, each("sculpt", sculpt, hill));
  return edited(sculpted, [
    ...each("flatten", flatten, (path, mask) => level(path, mask, sculpted)),
    ...each("carve", carve, channel),
  ]);
}

/** Gives a checked path. It spans at most 10 km. */
export function checkPath(name: string, path: readonly PlanPoint[]): PlanPoint[] {
  const points = checkList(name, path, 2).map((point, at) => checkPlanPoint(`${name}[${at}]`, point));
  const length = points.slice(1).reduce((sum, point, at) => sum + gapBetween(points[at], point), 0);
  checkNumber(`The length of ${name}`, length, 0.01, 10_000);
  return points;
}

/** The metres from a point to the nearest part of a path. */
export function gapToPath(point: PlanPoint, path: readonly PlanPoint[]): number {
  let least = Infinity;
  for (let at = 1; at < path.length; at++) least = Math.min(least, gapToSegment(point, path[at - 1], path[at]));
  return least;
}

function hill(path: string, sculpt: TerrainSculpt): GroundEdit {
  checkOptions(path, sculpt, ["center", "radius", "height"]);
  const center = checkPlanPoint(`${path}.center`, sculpt.center);
  const reach = checkNumber(`${path}.radius`, sculpt.radius, 0.1, MAX_REACH);
  const height = checkNumber(`${path}.height`, sculpt.height, -10_000, 10_000);
  return { points: [center], reach, apply: (y, at) => y + height * smoothstep(reach, 0, gapBetween(at, center)) };
}

function level(path: string, mask: TerrainFlattenMask, below: HeightAt): GroundEdit {
  checkOptions(path, mask, ["center", "radius", "falloff", "height"]);
  const center = checkPlanPoint(`${path}.center`, mask.center);
  const radius = checkNumber(`${path}.radius`, mask.radius, 0, MAX_REACH);
  const reach = radius + checkNumber(`${path}.falloff`, mask.falloff ?? radius / 2, 0, MAX_REACH);
  const height = checkNumber(`${path}.height`, mask.height ?? below(...center), -100_000, 100_000);
  return {
    points: [center],
    reach,
    apply: (y, at) => lerp(height, y, smoothstep(radius, reach, gapBetween(at, center))),
  };
}

function channel(path: string, carve: TerrainCarve): GroundEdit {
  checkOptions(path, carve, ["path", "width", "depth"]);
  const points = checkPath(`${path}.path`, carve.path);
  const reach = checkNumber(`${path}.width`, carve.width, 0.1, MAX_REACH) / 2;
  const depth = checkNumber(`${path}.depth`, carve.depth, 0, 10_000);
  return { points, reach, apply: (y, at) => y - depth * smoothstep(reach, reach / 3, gapToPath(at, points)) };
}
