import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { PadEnvironmentDescriptor } from "../environment/pad.js";
import type { RoadEnvironmentDescriptor } from "../environment/road.js";
import { between, cornersOf, gapBetween, gapToSegment, type PlanPoint, yawBetween } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { GroundPatch } from "./groundPaint.js";
import { mixRgb, rgbOf } from "./rgb.js";

const LAYER = { shoulder: 0, road: 1, dash: 2, kerb: 3, pad: 4 };
const GRAVEL: Vec3 = [0.62, 0.58, 0.48];
const PAINT: Vec3 = [0.93, 0.91, 0.82];
const [DASH, DASH_WIDTH, KERB] = [2.5, 0.18, 0.3];
/** A stretch is cut this often, so that a chunk looks only at what is near it. */
const PIECE = 30;
const CORNERS = 24;

interface Stretch {
  readonly road: RoadEnvironmentDescriptor;
  readonly from: PlanPoint;
  readonly to: PlanPoint;
  /** Metres along its road to `from`. */
  readonly start: number;
  readonly length: number;
}

/** Roads as patches: shoulders under ribbons with round bends, and dashes that stop short of crossings. */
export function roadPatches(roads: readonly RoadEnvironmentDescriptor[]): GroundPatch[] {
  const stretches = roads.flatMap(stretchesOf);
  const grid = new PlanGrid<Stretch>();
  for (const stretch of stretches) grid.add(stretch, [stretch.from, stretch.to], stretch.road.width / 2 + DASH);

  /** Whether another road is within `margin` of a place on one, or a far part of the same road is. */
  const isCrossed = (road: Stretch["road"], along: number, at: PlanPoint, margin: number): boolean =>
    grid.at(...at).some((other) => {
      const reach = other.road.width / 2 + margin;
      const apart = Math.max(other.start - along, along - other.start - other.length);
      return (other.road !== road || apart > 3 * reach) && gapToSegment(at, other.from, other.to) <= reach;
    });

  return stretches.flatMap(({ road, from, to, start, length }, index) => {
    const color = rgbOf("road: color", road.color);
    const at = (metres: number): PlanPoint => between(from, to, metres / length);
    const isLast = stretches[index + 1]?.road !== road;
    // An end is square, unless it meets a road, where that would leave a notch.
    const rounded = [
      ...(start > 0 || isCrossed(road, 0, from, 0) ? [from] : []),
      ...(isLast && isCrossed(road, start + length, to, 0) ? [to] : []),
    ];
    const pieces = Math.ceil(length / PIECE);
    const ribbon = (width: number, color: Vec3, layer: number): GroundPatch[] =>
      [
        ...Array.from({ length: pieces }, (_, n) =>
          bar(at((n * length) / pieces), at(((n + 1) * length) / pieces), width),
        ),
        ...rounded.map((center) => disc(center, width / 2)),
      ].map((outline) => ({ outline, color, layer }));
    const patches = [
      ...ribbon(road.width + Math.min(1, road.width / 5), mixRgb(color, GRAVEL, 0.75), LAYER.shoulder),
      ...ribbon(road.width, color, LAYER.road),
    ];
    for (
      let dash = Math.floor(start / (2 * DASH)) * 2 * DASH;
      road.markings && dash < start + length;
      dash += 2 * DASH
    ) {
      const [first, last] = [Math.max(0, dash + DASH / 2 - start), Math.min(length, dash + 1.5 * DASH - start)];
      const middle = (first + last) / 2;
      if (last <= first || isCrossed(road, start + middle, at(middle), DASH)) continue;
      patches.push({ outline: bar(at(first), at(last), DASH_WIDTH), color: PAINT, layer: LAYER.dash });
    }
    return patches;
  });
}

/** Pads as patches, each with a darker edge. They cover roads. */
export function padPatches(pads: readonly PadEnvironmentDescriptor[]): GroundPatch[] {
  return pads.flatMap((pad) => {
    const color = rgbOf("pad: color", pad.color);
    const { w, d } = pad.footprint;
    const inset = Math.min(2 * KERB, w / 4, d / 4);
    return [
      { outline: cornersOf(pad), color: mixRgb(color, [0, 0, 0], 0.2), layer: LAYER.kerb },
      { outline: cornersOf({ ...pad, footprint: { w: w - inset, d: d - inset } }), color, layer: LAYER.pad },
    ];
  });
}

function stretchesOf(road: RoadEnvironmentDescriptor): Stretch[] {
  let end = 0;
  return road.path.slice(1).flatMap((to, at) => {
    const [from, start] = [road.path[at], end];
    const length = gapBetween(from, to);
    end += length;
    return length > 0 ? { road, from, to, start, length } : [];
  });
}

function bar(from: PlanPoint, to: PlanPoint, width: number): PlanPoint[] {
  const footprint = { w: width, d: gapBetween(from, to) };
  return cornersOf({ center: between(from, to, 0.5), rotationY: yawBetween(from, to), footprint });
}

function disc([x, z]: PlanPoint, radius: number): PlanPoint[] {
  return Array.from({ length: CORNERS }, (_, at) => {
    const angle = (2 * Math.PI * at) / CORNERS;
    return [x + radius * sin(angle), z + radius * cos(angle)];
  });
}
