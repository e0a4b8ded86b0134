import { between, gapBetween, type PlanPoint, signedArea } from "../plan/planGeometry.js";
import { onGround } from "./generateStreets.js";
import type { StreetNetwork } from "./streetTypes.js";

/** Triangles that face up, as x, y, z in a row and three indices each. Corners that meet are one vertex. */
export interface Surface {
  readonly vertices: readonly number[];
  readonly indices: readonly number[];
}

/** Gives points by their offsets to the left of a place, and ahead of it. */
export type Frame = (aside: number, along: number) => PlanPoint;

/** A strip is cut this often, so that it keeps to the ground. */
const PIECE_METRES = 5;

/** Lays triangles on a network's ground. */
export class SurfaceBuilder {
  readonly surface = { vertices: [] as number[], indices: [] as number[] };
  private readonly known = new Map<number, number>();

  constructor(private readonly network: StreetNetwork) {}

  triangle(a: PlanPoint, b: PlanPoint, c: PlanPoint): void {
    const area = signedArea([a, b, c]);
    if (Math.abs(area) < 1e-6) return;
    for (const corner of area > 0 ? [a, b, c] : [a, c, b]) this.surface.indices.push(this.indexOf(corner));
  }

  /** Fills between two rows of as many points. */
  band(first: readonly PlanPoint[], second: readonly PlanPoint[]): void {
    for (let at = 1; at < first.length; at++) {
      this.triangle(first[at - 1], first[at], second[at]);
      this.triangle(first[at - 1], second[at], second[at - 1]);
    }
  }

  /** Fills between two rows that may be far apart. */
  strip(first: readonly PlanPoint[], last: readonly PlanPoint[]): void {
    const pieces = Math.ceil(gapBetween(first[0], last[0]) / PIECE_METRES);
    const rowAt = (piece: number): PlanPoint[] => first.map((point, at) => between(point, last[at], piece / pieces));
    for (let piece = 0; piece < pieces; piece++) this.band(rowAt(piece), rowAt(piece + 1));
  }

  /** Fills a rectangle of a frame, unless it has no length. */
  patch(at: Frame, left: number, right: number, from: number, to: number): void {
    if (to > from) this.strip([at(left, from), at(right, from)], [at(left, to), at(right, to)]);
  }

  private indexOf(point: PlanPoint): number {
    const [x, z] = this.network.rules.center;
    // In tenths of a millimetre from the centre, both parts of any place in a city fit in one exact number.
    const key = Math.round((point[0] - x) * 1e4) * 1e8 + Math.round((point[1] - z) * 1e4);
    const known = this.known.get(key);
    if (known !== undefined) return known;
    const index = this.surface.vertices.push(...onGround(this.network, point)) / 3 - 1;
    this.known.set(key, index);
    return index;
  }
}
