import type { Vec3 } from "../../math/vec3.js";
import type { WorldFeature } from "../../world/worldFeature.js";

/**
 * The point of the world's ground at `x` and `z`.
 * @capability Put something on the ground
 */
export function grounded(ctx: { readonly world: Pick<WorldFeature, "groundHeightAt"> }, x: number, z: number): Vec3 {
  return [x, ctx.world.groundHeightAt(x, z), z];
}
