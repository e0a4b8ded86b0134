import { type Quat, rotate } from "../../math/quat.js";
import { add, type Vec3, ZERO } from "../../math/vec3.js";

/** A box along the axes: its least x, y and z, and then its greatest. */
export type Bounds = readonly number[];

/** A box that travels along a line. A search may shorten `reach` as it finds things. */
export interface Probe {
  readonly centre: Vec3;
  readonly half: Vec3;
  readonly direction: Vec3;
  reach: number;
}

/** Keeps rounding from hiding what a probe only touches. */
const PADDING = 1e-6;

/** The bounds of some points, grown by a radius. */
export function boundsOfPoints(points: readonly Vec3[], radius = 0): Bounds {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let i = 0; i < 3; i++) {
      bounds[i] = Math.min(bounds[i], point[i] - radius);
      bounds[i + 3] = Math.max(bounds[i + 3], point[i] + radius);
    }
  }
  return bounds;
}

export function shiftBounds(b: Bounds, by: Vec3): Bounds {
  return [b[0] + by[0], b[1] + by[1], b[2] + by[2], b[3] + by[0], b[4] + by[1], b[5] + by[2]];
}

/** What bounds cover as they travel, and a margin around that. */
export function growBounds(b: Bounds, margin: number, travel = ZERO): Bounds {
  return b.map((side, i) =>
    i < 3 ? side - margin + Math.min(travel[i], 0) : side + margin + Math.max(travel[i - 3], 0),
  );
}

export function joinBounds(a: Bounds, b: Bounds): Bounds {
  return a.map((side, i) => (i < 3 ? Math.min(side, b[i]) : Math.max(side, b[i])));
}

export function boundsMeet(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5];
}

export function boundsHold(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[0] && a[1] <= b[1] && a[2] <= b[2] && a[3] >= b[3] && a[4] >= b[4] && a[5] >= b[5];
}

/** The half extents of a box along the axes that holds a turned box. */
export function turnHalf(half: Vec3, rotation: Quat): Vec3 {
  const size = (edge: Vec3): Vec3 => rotate(rotation, edge).map(Math.abs) as [number, number, number];
  return add(add(size([half[0], 0, 0]), size([0, half[1], 0])), size([0, 0, half[2]]));
}

/** A probe that starts as some bounds. Without a direction it stays there. */
export function probeOf(b: Bounds, direction = ZERO, reach = 0): Probe {
  const centre: Vec3 = [(b[0] + b[3]) / 2, (b[1] + b[4]) / 2, (b[2] + b[5]) / 2];
  return { centre, half: [b[3] - centre[0], b[4] - centre[1], b[5] - centre[2]], direction, reach };
}

/** How far a probe travels before it meets the bounds that start at `bounds[at]`, or Infinity if it does not. */
export function probeEntry({ centre, half, direction, reach }: Probe, bounds: ArrayLike<number>, at = 0): number {
  let enter = 0;
  let leave = reach + PADDING;
  for (let i = 0; i < 3; i++) {
    const low = bounds[at + i] - half[i] - PADDING - centre[i];
    const high = bounds[at + i + 3] + half[i] + PADDING - centre[i];
    const speed = direction[i];
    if (speed !== 0) {
      enter = Math.max(enter, (speed > 0 ? low : high) / speed);
      leave = Math.min(leave, (speed > 0 ? high : low) / speed);
    } else if (low > 0 || high < 0) return Infinity;
  }
  return enter <= leave ? enter : Infinity;
}
