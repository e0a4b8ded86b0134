import type { BuildingConfig } from "@jgengine/core/world/buildings";
import { BoxGeometry, Color, MeshLambertMaterial } from "three";
import { patchShader } from "../../models/patchShader.js";
import { Batch, Rows } from "./batch.js";

/** As deep as a building's foundation. */
const FOOTING = 3;

// `facade` is the bays across, the floors and the bays deep, and then the glass's colour as one number.
const VERTEX = `
vec3 cells = (position + 0.5) * facade.xyz;
vCell = abs(normal.y) > 0.5 ? vec2(0.0) : vec2(abs(normal.z) > 0.5 ? cells.x : cells.z, cells.y);
vGlass = mod(floor(facade.w / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;`;
// Windows that are smaller than a pixel blend into their wall, so that they do not shimmer.
const FRAGMENT = `
vec2 blur = fwidth(vCell) + 1e-5;
vec2 pane = clamp((vec2(0.26, 0.25) - abs(fract(vCell) - vec2(0.5, 0.55))) / blur + 0.5, 0.0, 1.0);
pane = mix(pane, vec2(0.5), smoothstep(0.25, 0.6, blur));
diffuseColor.rgb = mix(diffuseColor.rgb, vGlass, pane.x * pane.y);`;

/** The batch of far buildings' walls: a box each, with windows painted on. */
export function createMassingBatch(): Batch {
  const material = new MeshLambertMaterial();
  patchShader(material, "massing", (shader) => {
    const varyings = "varying vec2 vCell;\nvarying vec3 vGlass;\n";
    shader.vertexShader = `attribute vec4 facade;\n${varyings}${shader.vertexShader}`.replace(
      "#include <color_vertex>",
      `$&${VERTEX}`,
    );
    shader.fragmentShader = varyings + shader.fragmentShader.replace("#include <color_fragment>", `$&${FRAGMENT}`);
  });
  return new Batch(
    "massing",
    [{ geometry: new BoxGeometry(), material }],
    ["instanceMatrix", "instanceColor", "facade"],
  );
}

/** A building from afar: its walls, its foundation and its roof. */
export function massingOf(config: BuildingConfig, batches: Record<"massing" | "box" | "prism", Batch>): Rows {
  const { center, baseY, rotationY, palette, baysWide, baysDeep, floors } = config;
  const [w, height, d] = [baysWide * config.bayWidth, floors * config.floorHeight, baysDeep * config.bayDepth];
  const slab = (bottom: number, high: number, eaves = 0) =>
    ({
      position: [center[0], baseY + bottom + high / 2, center[1]],
      rotationY,
      scale: [w + eaves, high, d + eaves],
    }) as const;
  const glass = new Color(palette.glass).toArray().reduce((sum, share) => 256 * sum + Math.round(255 * share), 0);
  const rows = new Rows()
    .add(batches.massing, slab(0, height), palette.wall, [baysWide, floors, baysDeep, glass])
    .add(batches.box, slab(-FOOTING, FOOTING + 0.08, 0.3), palette.roof);
  return config.roof === "flat"
    ? rows.add(batches.box, slab(height, 0.3), palette.roof)
    : rows.add(batches.prism, slab(height, Math.min(0.35 * w, 1.5 * config.floorHeight), 0.8), palette.roof);
}
