import { boxRegion, cylinderRegion, type Region, sphereRegion } from "../../gameplay/places/regions.js";
import { add, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { worldOffset } from "../../movement/colliders/resolveColliders.js";
import type { SceneVolume } from "../scene/sceneItems.js";

/** The space inside a volume. */
export function volumeRegion({ shape, position, size, rotationY = 0 }: SceneVolume): Region {
  const half = scale(size, 0.5);
  if (shape === "sphere") return sphereRegion(position, half[0]);
  if (shape === "cylinder") return cylinderRegion(subtract(position, [0, half[1], 0]), half[0], size[1]);
  if (rotationY === 0) return boxRegion(subtract(position, half), add(position, half));
  const own = boxRegion(scale(half, -1), half);
  const [a, b] = [1, -1].map((side) => worldOffset([side * half[0], 0, half[2]], ZERO, rotationY).map(Math.abs));
  const reach: Vec3 = [Math.max(a[0], b[0]), half[1], Math.max(a[2], b[2])];
  return {
    min: subtract(position, reach),
    max: add(position, reach),
    contains: (point) => own.contains(worldOffset(subtract(point, position), ZERO, -rotationY)),
    sample: (rng) => worldOffset(own.sample(rng), position, rotationY),
  };
}
