import { frameAt, type PlanRect } from "../plan/planGeometry.js";
import type { StreetNetwork } from "./streetTypes.js";
import { type Surface, SurfaceBuilder } from "./surfaceBuilder.js";

/** The metres from a city's buildings to its pavements. */
export const FORECOURT = 1.5;
/** It reaches this far under its neighbours, so that no ground shows between them. */
const OVERLAP = 0.6;

/** The paving in front of a lot. */
export function forecourtOf({ center, rotationY, footprint: { w, d } }: PlanRect): PlanRect {
  return {
    center: frameAt(center, rotationY)(0, (d + FORECOURT) / 2),
    rotationY,
    footprint: { w: w + 2 * OVERLAP, d: FORECOURT + 2 * OVERLAP },
  };
}

/** Makes the triangles of the paving between a city's lots and its pavements, under whose edges it lies. */
export function forecourtSurface(network: StreetNetwork, lots: readonly PlanRect[]): Surface {
  const paving = new SurfaceBuilder(network);
  for (const { center, rotationY, footprint } of lots.map(forecourtOf)) {
    const [along, out] = [footprint.w / 2, footprint.d / 2];
    paving.patch(frameAt(center, rotationY + Math.PI / 2), -out, out, -along, along);
  }
  return paving.surface;
}
