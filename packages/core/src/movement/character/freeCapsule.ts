import { addScaled, distanceBetween, dot, scale, subtract, UP, type Vec3 } from "../../math/vec3.js";
import { type Capsule, DOWN, SKIN } from "./capsule.js";

const HALF = Math.SQRT1_2;
/** Up comes first, and so wins a tie. */
const WAYS_OUT: readonly Vec3[] = [
  UP,
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [HALF, 0, HALF],
  [HALF, 0, -HALF],
  [-HALF, 0, HALF],
  [-HALF, 0, -HALF],
  DOWN,
];
/** In metres. A character that is deeper in than this stays where it is. */
const FURTHEST = 6;

/** The nearest place where a capsule overlaps nothing, or null if there is none near. */
export function freeCapsule(capsule: Capsule, feet: Vec3): Vec3 | null {
  if (capsule.fits(feet)) return feet;
  for (let reach = 2 * SKIN; reach < FURTHEST; reach *= 2) {
    let nearest: Vec3 | null = null;
    for (const way of WAYS_OUT) {
      const out = addScaled(feet, way, reach);
      if (!capsule.fits(out) || isThroughFloor(capsule, feet, way, reach)) continue;
      const { position: back, hit } = capsule.sweep(out, scale(way, -reach));
      // Straight out of the surface that it came back to is shorter still, except on ground, where that would slip.
      const square = hit && way !== UP && addScaled(feet, hit.normal, dot(subtract(back, feet), hit.normal));
      const position = square && capsule.fits(square) ? square : back;
      if (!nearest || distanceBetween(position, feet) < distanceBetween(nearest, feet) - SKIN / 4) nearest = position;
    }
    if (nearest) return nearest;
  }
  return null;
}

/** Ground has no inside, so the room under it would pass for a way out. */
function isThroughFloor(capsule: Capsule, feet: Vec3, way: Vec3, reach: number): boolean {
  if (way !== DOWN) return false;
  const query = { ...capsule.filter, origin: addScaled(feet, UP, SKIN), direction: DOWN, maxDistance: reach };
  return capsule.queries.raycast(query) !== null;
}
