import { Color } from "three";
import { ease, patches } from "../../rules/terrain.js";
import { distanceToPath } from "../../rules/valley.js";

const [MEADOW, LUSH, UPLAND, EARTH, SAND, RIVERBED] = [
  "#9cc45a",
  "#6fae4e",
  "#5c9a5c",
  "#dcc08a",
  "#ead9a4",
  "#3f8f9c",
].map((hex) => new Color(hex));

export function groundColor(x: number, z: number, height: number): string {
  const color = MEADOW.clone()
    .lerp(LUSH, ease(-0.7, 0.7, patches(x, z, 17) + 0.35 * patches(z, x, 4)))
    .lerp(UPLAND, ease(5, 16, height))
    .lerp(EARTH, ease(1.9, 0.9, distanceToPath(x, z)))
    .lerp(SAND, ease(0.6, 0.2, height))
    .lerp(RIVERBED, ease(0, -0.75, height));
  return `#${color.getHexString()}`;
}
