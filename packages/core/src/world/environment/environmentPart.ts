import type { WorldBounds, WorldSolid } from "../worldFeature.js";

/** The height of ground at a place. */
export type HeightAt = (x: number, z: number) => number;

/** The land that an environment's parts have shaped. */
export interface Land {
  readonly bounds?: WorldBounds;
  readonly heightAt: HeightAt;
  /** Whether a road, pad, building or water takes up a place, so that nothing grows there. */
  isTaken(x: number, z: number): boolean;
}

/** One part of an environment. The shell draws it by its `kind`. */
export interface EnvironmentPart {
  readonly kind: string;
  /** The ground with this part on it, given that of the parts before. */
  shapeGround?(below: HeightAt): HeightAt;
  /** Whether it takes up a place, given the finished ground. */
  takes?(x: number, z: number, heightAt: HeightAt): boolean;
  /** Gives a search for its solid boxes that may reach into a rectangle. */
  solidsOn?(land: Land): (minX: number, minZ: number, maxX: number, maxZ: number) => readonly WorldSolid[];
}
