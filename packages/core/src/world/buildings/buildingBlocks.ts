import type { Vec3 } from "../../math/vec3.js";
import { frameAt } from "../plan/planGeometry.js";
import type { BuildingConfig, BuildingPalette, BuildingPartKind, BuildingPartPlacement } from "./buildingTypes.js";

/** One plain shape of a part. A `prism` has its ridge along its own Z. */
export interface BuildingBlock extends Pick<BuildingPartPlacement, "position" | "rotationY" | "scale"> {
  readonly shape: "box" | "prism";
  readonly color: string;
  /** Whether it shines by itself. */
  readonly glow: boolean;
}

/** A colour, then a middle and a size as shares of the part's box. */
type Sketch = readonly [color: keyof BuildingPalette, middle: Vec3, size: Vec3];

const whole = (color: keyof BuildingPalette): Sketch => [color, [0, 0, 0], [1, 1, 1]];
const SKETCHES: Readonly<Record<BuildingPartKind, readonly Sketch[]>> = {
  wall: [whole("wall")],
  window: [whole("wall"), ["trim", [0, 0.04, 0.55], [0.62, 0.6, 0.2]], ["glass", [0, 0.05, 0.62], [0.52, 0.5, 0.2]]],
  storefront: [
    whole("wall"),
    ["trim", [0, -0.12, 0.55], [0.88, 0.76, 0.2]],
    ["glass", [0, -0.12, 0.62], [0.78, 0.68, 0.2]],
  ],
  corner: [whole("trim")],
  awning: [whole("accent")],
  storeSign: [whole("accent")],
  balcony: [
    ["trim", [0, -0.43, 0], [1, 0.14, 1]],
    ["accent", [0, 0.07, 0.45], [0.98, 0.86, 0.06]],
  ],
  airConditioner: [whole("trim")],
  clothesline: [
    ["roof", [0, 0.48, 0.3], [1, 0.04, 0.05]],
    ["accent", [-0.22, 0, 0.3], [0.3, 0.92, 0.04]],
    ["trim", [0.2, 0.15, 0.3], [0.36, 0.62, 0.04]],
  ],
  roof: [whole("roof")],
  guardrail: [whole("trim")],
  roofProp: [
    ["trim", [0, -0.06, 0], [0.9, 0.88, 0.9]],
    ["roof", [0, 0.44, 0], [1, 0.12, 1]],
  ],
  foundation: [whole("roof")],
};

/** A pitched roof, and the wall that shows at its two ends. */
const GABLE: readonly Sketch[] = [whole("roof"), ["wall", [0, -0.045, 0], [0.86, 0.86, 1.006]]];

/** How a part is drawn where no kit gives it a model. */
export function buildingBlocks({ palette, roof, style }: BuildingConfig, part: BuildingPartPlacement): BuildingBlock[] {
  const [[x, y, z], [wide, high, deep]] = [part.position, part.scale];
  const at = frameAt([x, z], part.rotationY);
  const isGable = part.kind === "roof" && roof === "gable";
  return (isGable ? GABLE : SKETCHES[part.kind]).map(([color, middle, size]) => {
    const [blockX, blockZ] = at(middle[0] * wide, middle[2] * deep);
    return {
      shape: isGable ? "prism" : "box",
      position: [blockX, y + middle[1] * high, blockZ],
      rotationY: part.rotationY,
      scale: [size[0] * wide, size[1] * high, size[2] * deep],
      color: palette[color],
      glow: style === "neon" && (color === "accent" || (color === "glass" && part.kit.variant === 0)),
    };
  });
}
