import { checkColor, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { lerp, smoothstep } from "../../math/scalar.js";
import { checkFootprint } from "../buildings/generateBuildingDistrict.js";
import { checkPlanPoint, cornersOf, gapToRect, type PlanPoint, type PlanRect } from "../plan/planGeometry.js";
import type { EnvironmentPart } from "./environmentPart.js";
import { edited, type GroundEdit } from "./groundEdits.js";

/** A level, paved rectangle. */
export interface PadEnvironmentConfig {
  readonly center: PlanPoint;
  /** Metres along its own X and Z, each at most 200. */
  readonly size: PlanRect["footprint"];
  readonly rotationY?: number;
  /** Defaults to the ground's at its centre. */
  readonly height?: number;
  /** The metres over which the ground eases up or down to it. Defaults to 6. */
  readonly falloff?: number;
  readonly color?: string;
}

/** A checked pad. */
export interface PadEnvironmentDescriptor extends EnvironmentPart, PlanRect {
  readonly kind: "pad";
  readonly color: string;
}

/**
 * Describes a pad for an `environment`.
 * @capability Level a yard or a landing place
 */
export function pad(config: PadEnvironmentConfig): PadEnvironmentDescriptor {
  checkOptions("pad", config, ["center", "size", "rotationY", "height", "falloff", "color"]);
  const rect: PlanRect = {
    center: checkPlanPoint("pad: center", config.center),
    rotationY: checkNumber("pad: rotationY", config.rotationY ?? 0),
    footprint: checkFootprint("pad: size", config.size),
  };
  const falloff = checkNumber("pad: falloff", config.falloff ?? 6, 0, 1000);
  checkNumber("pad: height", config.height ?? 0, -100_000, 100_000);
  return {
    kind: "pad",
    ...rect,
    color: checkColor("pad: color", config.color ?? "#a9a59b"),
    shapeGround: (below) => edited(below, [levelled(rect, config.height ?? below(...rect.center), falloff)]),
    takes: (x, z) => gapToRect(rect, [x, z]) === 0,
  };
}

function levelled(rect: PlanRect, height: number, falloff: number): GroundEdit {
  return {
    points: cornersOf(rect),
    reach: falloff,
    apply: (y, at) => lerp(height, y, smoothstep(0, falloff, gapToRect(rect, at))),
  };
}
