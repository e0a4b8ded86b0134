import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import { type Body, Solids } from "../../movement/solids.js";
import { type HasState, STATE } from "../../state/worldState.js";
import { checkPlanPoint, type PlanPoint } from "../../world/plan/planGeometry.js";

/** An upright box that stands on its position and is turned about Y. */
export interface SolidBox {
  readonly position: Vec3;
  /** Width, height and depth. */
  readonly size: Vec3;
  readonly rotationY?: number;
}

/** The solid bodies that may overlap a square on the ground, in the order of their ids. */
export function solidsNear(ctx: HasState, x: number, z: number, reach: number): Body[] {
  const solids = ctx[STATE].allObjects.followers.find((follower) => follower instanceof Solids) as Solids;
  return solids.near(x - reach, z - reach, x + reach, z + reach).filter((body) => body.solid);
}

/**
 * The boxes that stop walkers in a world, for the `objects` of `bakeNavMesh`. With `area`, only those that may reach
 * into that square, which an endless world with scattered trees needs.
 * @capability List a world's solid objects as boxes, to bake a navmesh round them
 */
export function solidBoxes(ctx: HasState, area?: { readonly center: PlanPoint; readonly reach: number }): SolidBox[] {
  if (area) checkOptions("solidBoxes: area", area, ["center", "reach"]);
  const middle = area ? checkPlanPoint("solidBoxes: area.center", area.center) : ([0, 0] as const);
  const reach = area ? checkNumber("solidBoxes: area.reach", area.reach, 0) : Infinity;
  return solidsNear(ctx, ...middle, reach).map(({ x, z, bottom, top, halfWidth, halfDepth, object }) => ({
    position: [x, bottom, z],
    size: [2 * halfWidth, top - bottom, 2 * halfDepth],
    rotationY: object.rotationY,
  }));
}
