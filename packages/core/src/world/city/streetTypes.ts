import type { PlanPoint } from "../plan/planGeometry.js";

/** What decides a street network. Shares are from 0 to 1. */
export interface StreetNetworkRules {
  readonly seed?: string | number;
  readonly center?: PlanPoint;
  /** Metres along X and Z: each at least two blocks, and at most 1,500. Defaults to 480 by 480. */
  readonly size?: { readonly w: number; readonly d: number };
  /** The usual metres between junctions, from 50 to 300. Defaults to 80. */
  readonly blockSize?: number;
  /** How far junctions stray from a square grid. Defaults to 0.5. */
  readonly winding?: number;
  /** The share of local streets that are kept beyond those needed to reach every junction. Defaults to 0.7. */
  readonly compactness?: number;
  /** The share of the dropped ones that stay as dead ends. Defaults to 0.4. */
  readonly residentialBranches?: number;
  /** From 0 for a rectangle to 1 for an oval. Defaults to 0.3. */
  readonly outline?: number;
  /** Every so many streets is an arterial. Defaults to 3. */
  readonly arterialEvery?: number;
  /** Kerb to kerb. They default to 9 and 14, and are at most a fifth of `blockSize`. */
  readonly streetWidth?: number;
  readonly arterialWidth?: number;
  /** Defaults to 2.5, and is at most 5. */
  readonly sidewalkWidth?: number;
  /** The most metres that the ground rises or falls from level. Defaults to 3. */
  readonly elevation?: number;
  /** The steepest rise for each metre, up to 0.3. Hills are lowered to keep to it. Defaults to 0.08. */
  readonly maxGrade?: number;
}

/** A straight street between two junctions. */
export interface Street {
  /** Indices of junctions. */
  readonly from: number;
  readonly to: number;
  readonly class: "arterial" | "local";
  readonly width: number;
}

/** One street's end at a junction. */
export interface JunctionArm {
  /** An index of streets. */
  readonly street: number;
  /** The junction at its other end. */
  readonly toward: number;
  /** The way that it leaves. */
  readonly yaw: number;
  /** The metres from the junction's middle to the street's mouth, where their surfaces meet. */
  readonly reach: number;
}

/** Where streets meet, bend or end. */
export interface Junction {
  readonly position: PlanPoint;
  /** In order of rising yaw. */
  readonly arms: readonly JunctionArm[];
}

/** The land that a ring of streets encloses. */
export interface CityBlock {
  /** The junctions around it. */
  readonly junctions: readonly number[];
  /** Square metres, within the centre lines of its streets. */
  readonly area: number;
}

/** One wave of the ground: `height * sin(x * perX + z * perZ + phase)`. */
export type Swell = readonly [height: number, perX: number, perZ: number, phase: number];

/** Streets as plain data. Every junction can be reached from every other, and streets meet only at junctions. */
export interface StreetNetwork {
  readonly rules: Required<StreetNetworkRules>;
  readonly junctions: readonly Junction[];
  readonly streets: readonly Street[];
  readonly blocks: readonly CityBlock[];
  readonly swells: readonly Swell[];
}
