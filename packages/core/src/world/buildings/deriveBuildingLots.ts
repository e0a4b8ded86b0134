import { checkChoice, checkList, checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import { wrapAngle } from "../../math/scalar.js";
import {
  checkPlanPoint,
  cornersOf,
  frameAt,
  gapBetween,
  gapToRect,
  gapToSegment,
  outlinesOverlap,
  type PlanPoint,
  type PlanRect,
  yawBetween,
} from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import { checkFootprint, MAX_BUILDINGS } from "./generateBuildingDistrict.js";

/** A road to build along: its centre line, and its whole width. */
export interface BuildingFrontageRoad {
  readonly path: readonly PlanPoint[];
  readonly width: number;
}

/** How lots line roads. */
export interface BuildingLotOptions {
  /** At most 100 km of them, in straight pieces of at most 5 km. Those that come first are built along first. */
  readonly roads: readonly BuildingFrontageRoad[];
  /** `w` runs along the road. Defaults to 12 m by 10 m. */
  readonly footprint?: PlanRect["footprint"];
  /** The share by which a lot's width and depth may differ from that, from 0, the default, to 0.5. */
  readonly variation?: number;
  readonly seed?: string | number;
  /** The metres between neighbours. Defaults to 2, and is at most 1,000. */
  readonly spacing?: number;
  /** The metres from the edge of any road. Defaults to 3. */
  readonly setback?: number;
  /** As one travels along a path. Defaults to both. */
  readonly sides?: "left" | "right" | "both";
  /** Defaults to 400, and is at most 2,500. */
  readonly maxLots?: number;
}

/** A place for a building, whose front faces its road. */
export interface BuildingLot extends PlanRect {
  /** The index of that road. */
  readonly road: number;
}

interface Piece {
  readonly road: number;
  readonly from: PlanPoint;
  readonly to: PlanPoint;
  /** The metres from its centre line within which nothing is built. */
  readonly clearance: number;
}

/** How far along a road the search moves after a place that is not free. */
const SHUFFLE_METRES = 2;
const SIDES = { left: [1], right: [-1], both: [1, -1] };

/**
 * Steps lots along roads. None overlaps another, or comes within the setback of any road.
 * @capability Line roads with buildings that face them
 */
export function deriveBuildingLots(options: BuildingLotOptions): BuildingLot[] {
  const name = "deriveBuildingLots";
  checkOptions(name, options, ["roads", "footprint", "variation", "seed", "spacing", "setback", "sides", "maxLots"]);
  checkSeed(name, options.seed);
  const usual = checkFootprint(`${name}: footprint`, options.footprint ?? { w: 12, d: 10 });
  const variation = checkNumber(`${name}: variation`, options.variation ?? 0, 0, 0.5);
  const spacing = checkNumber(`${name}: spacing`, options.spacing ?? 2, 0, 1000);
  const sides = SIDES[checkChoice(`${name}: sides`, options.sides ?? "both", ["left", "right", "both"] as const)];
  const maxLots = checkWhole(`${name}: maxLots`, options.maxLots ?? 400, 0, MAX_BUILDINGS);
  const pieces = piecesOf(name, options.roads, checkNumber(`${name}: setback`, options.setback ?? 3, 0, 100));
  const [roads, taken] = [new PlanGrid<Piece>(), new PlanGrid<readonly PlanPoint[]>()];
  for (const piece of pieces) roads.add(piece, [piece.from, piece.to], piece.clearance);
  const rng = seededStreams(options.seed ?? 0)("lots");
  const varied = (metres: number): number => Math.max(1, metres * (1 + variation * (2 * rng() - 1)));
  const lots: BuildingLot[] = [];

  for (const { road, from, to, clearance } of pieces) {
    const [yaw, length] = [yawBetween(from, to), gapBetween(from, to)];
    const at = frameAt(from, yaw);
    for (const side of sides) {
      // A piece that is shorter than a lot, as those of a curve are, is tried at its middle.
      for (let along = Math.min(0, (length - usual.w) / 2); lots.length < maxLots; ) {
        const footprint = { w: varied(usual.w), d: varied(usual.d) };
        if (along > 0 && along + footprint.w > length + 1e-9) break;
        const center = at(side * (clearance + footprint.d / 2), along + footprint.w / 2);
        const lot = { center, rotationY: wrapAngle(yaw - (side * Math.PI) / 2), footprint, road };
        const corners = cornersOf(lot);
        const isFree =
          !roads.near(corners).some((piece) => isOnRoad(lot, corners, piece)) &&
          !taken.near(corners).some((other) => outlinesOverlap(corners, other));
        along += isFree ? footprint.w + spacing : SHUFFLE_METRES;
        if (!isFree) continue;
        const withSpacing = cornersOf({ ...lot, footprint: { ...footprint, w: footprint.w + 2 * spacing } });
        taken.add(withSpacing, withSpacing);
        lots.push(lot);
      }
    }
  }
  return lots;
}

function isOnRoad(lot: PlanRect, corners: readonly PlanPoint[], { from, to, clearance }: Piece): boolean {
  const gap = Math.min(
    gapToRect(lot, from),
    gapToRect(lot, to),
    ...corners.map((corner) => gapToSegment(corner, from, to)),
  );
  return gap < clearance - 1e-6 || outlinesOverlap(corners, [from, to]);
}

function piecesOf(name: string, roads: readonly BuildingFrontageRoad[], setback: number): Piece[] {
  const pieces = checkList(`${name}: roads`, roads).flatMap((given, road) => {
    const path = `${name}: roads[${road}]`;
    const clearance = checkNumber(`${path}.width`, given?.width, 0, 200) / 2 + setback;
    const points = checkList(`${path}.path`, given.path, 2).map((point, at) =>
      checkPlanPoint(`${path}.path[${at}]`, point),
    );
    return points.slice(1).map((to, at) => ({ road, from: points[at], to, clearance }));
  });
  const lengths = pieces.map(({ road, from, to }) =>
    checkNumber(`${name}: the length of a piece of roads[${road}]`, gapBetween(from, to), 0, 5000),
  );
  checkNumber(
    `${name}: the length of all roads`,
    lengths.reduce((sum, length) => sum + length, 0),
    0,
    100_000,
  );
  return pieces.filter((_, index) => lengths[index] > 0);
}
