import { multiplyQuats, quatAbout, rotate } from "../../math/quat.js";
import type { Vec3 } from "../../math/vec3.js";
import type { ModelBounds } from "../../movement/colliders/fitColliders.js";

/** One coloured primitive of a model. */
export interface GeneratedPart {
  /** A `rock` is a coarse sphere, a `gem` has eight faces, and a `prism` is a roof with its ridge along Z. */
  readonly shape: "box" | "sphere" | "rock" | "gem" | "cylinder" | "cone" | "pyramid" | "prism";
  /** Width, height and depth in metres. */
  readonly size: Vec3;
  /** Where its middle is. Without it, the part stands on the model's origin. */
  readonly position?: Vec3;
  /** Radians about X, Y and Z. */
  readonly rotation?: Vec3;
  /** `#rgb` or `#rrggbb`. */
  readonly color: string;
  /** Shows its full colour whatever the light, as a flame does. */
  readonly glow?: boolean;
}

/** The box around some parts. Each counts as its own box, so a round part that is turned gets a little spare room. */
export function partsBounds(parts: readonly GeneratedPart[]): ModelBounds {
  if (parts.length === 0) throw new RangeError("partsBounds needs at least one part.");
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { size, position = [0, size[1] / 2, 0], rotation: [x, y, z] = [0, 0, 0] } of parts) {
    const turn = multiplyQuats(
      quatAbout([1, 0, 0], x),
      multiplyQuats(quatAbout([0, 1, 0], y), quatAbout([0, 0, 1], z)),
    );
    const edges = [rotate(turn, [size[0], 0, 0]), rotate(turn, [0, size[1], 0]), rotate(turn, [0, 0, size[2]])];
    for (let axis = 0; axis < 3; axis++) {
      const reach = edges.reduce((sum, edge) => sum + Math.abs(edge[axis]), 0) / 2;
      min[axis] = Math.min(min[axis], position[axis] - reach);
      max[axis] = Math.max(max[axis], position[axis] + reach);
    }
  }
  return { min, max };
}
