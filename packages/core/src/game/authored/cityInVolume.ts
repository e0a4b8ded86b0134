import { type CityEnvironmentConfig, type CityEnvironmentDescriptor, city } from "../../world/environment/city.js";
import type { SceneKindObject } from "../scene/sceneItems.js";

/**
 * The city whose streets fill a scene's box volume, for a resolver's `parts`. The volume's `meta` holds its rules, such as
 * `race`, and goes over `defaults`. The seed defaults to the volume's id.
 * @capability Place and tune a city, with its race, in the editor
 */
export function cityInVolume(
  volume: SceneKindObject,
  defaults: Omit<CityEnvironmentConfig, "center" | "size"> = {},
): CityEnvironmentDescriptor {
  if (volume?.shape !== "box" || !volume.position || !volume.size) {
    throw new TypeError('cityInVolume takes a volume of a scene whose shape is "box".');
  }
  if (volume.rotationY) throw new RangeError(`A city cannot be turned, but its rotationY is ${volume.rotationY}.`);
  const config: CityEnvironmentConfig = { seed: volume.id, ...defaults, ...volume.meta };
  for (const key of ["center", "size"] as const) {
    if (config[key] !== undefined) throw new TypeError(`A city takes its ${key} from its volume. Leave that rule out.`);
  }
  const [[x, , z], [w, , d]] = [volume.position, volume.size];
  return city({ ...config, center: [x, z], size: { w, d } });
}
