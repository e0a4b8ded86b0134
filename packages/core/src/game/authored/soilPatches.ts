import { smoothstep } from "../../math/scalar.js";
import { subtract, ZERO } from "../../math/vec3.js";
import { worldOffset } from "../../movement/colliders/resolveColliders.js";
import { type TerrainEnvironmentDescriptor, terrain } from "../../world/environment/terrain.js";
import { mixRgb } from "../../world/ground/rgb.js";
import { PlanGrid } from "../../world/plan/planGrid.js";
import type { SceneVolume } from "../scene/sceneItems.js";

/**
 * The kind of a scene's volumes under which the ground is bare earth.
 * @capability Paint a field or a yard of bare earth in a scene
 */
export const SOIL_KIND = "soil";

/** The metres beyond a patch over which it fades. */
const FRINGE = 1;

/** A terrain that is the colour of soil under some volumes, whatever their heights. */
export function withSoil(
  ground: TerrainEnvironmentDescriptor,
  volumes: readonly SceneVolume[],
): TerrainEnvironmentDescriptor {
  const earth = terrain({ material: "soil" });
  const patches = new PlanGrid<SceneVolume>();
  for (const volume of volumes) {
    const [x, , z] = volume.position;
    const reach = (volume.size[0] + volume.size[2]) / 2 + FRINGE;
    patches.add(volume, [
      [x - reach, z - reach],
      [x + reach, z + reach],
    ]);
  }
  return {
    ...ground,
    colorAt(x, z, y, slope) {
      const gap = patches.near([[x, z]]).reduce((least, patch) => Math.min(least, gapTo(patch, x, z)), FRINGE);
      const below = ground.colorAt(x, z, y, slope);
      return gap < FRINGE ? mixRgb(earth.colorAt(x, z, y, slope), below, smoothstep(0, FRINGE, gap)) : below;
    },
  };
}

/** The metres from a volume's outline on the ground plan, which are negative inside it. */
function gapTo({ shape, position, size, rotationY = 0 }: SceneVolume, x: number, z: number): number {
  const [u, , v] = worldOffset(subtract([x, 0, z], position), ZERO, -rotationY);
  if (shape === "sphere" || shape === "cylinder") return Math.sqrt(u * u + v * v) - size[0] / 2;
  return Math.max(Math.abs(u) - size[0] / 2, Math.abs(v) - size[2] / 2);
}
