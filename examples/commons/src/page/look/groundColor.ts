import { smoothstep } from "@jgengine/core";
import { Color } from "three";
import { FEN_EDGE, patches, SNOW_EDGE } from "../../rules/terrain.js";

const [MEADOW, LUSH, UPLAND, FEN, SNOW, SAND, RIVERBED] = [
  "#9cc45a",
  "#6fae4e",
  "#5c9a5c",
  "#5f8f58",
  "#f2f6ff",
  "#ead9a4",
  "#3f8f9c",
].map((hex) => new Color(hex));

export function groundColor(x: number, z: number, height: number): string {
  const color = MEADOW.clone()
    .lerp(LUSH, smoothstep(-0.7, 0.7, patches(x, z, 17) + 0.35 * patches(z, x, 4)))
    .lerp(UPLAND, smoothstep(5, 16, height))
    .lerp(FEN, smoothstep(FEN_EDGE + 50, FEN_EDGE, z))
    .lerp(SNOW, smoothstep(SNOW_EDGE - 24, SNOW_EDGE - 4, z + 8 * patches(x, z, 20)))
    .lerp(SAND, smoothstep(0.45, 0.1, height))
    .lerp(RIVERBED, smoothstep(0, -0.75, height));
  return `#${color.getHexString()}`;
}
