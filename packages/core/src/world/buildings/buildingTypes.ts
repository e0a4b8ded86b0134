import type { Vec3 } from "../../math/vec3.js";
import type { PlanPoint, PlanRect } from "../plan/planGeometry.js";

/** A look for buildings: their colours, their roofs, and how much of each decoration they have. */
export type BuildingStyle =
  "generic" | "capital" | "village" | "desert" | "industrial" | "coastal" | "neon" | "ruin" | "frontier" | "aerial";

/** The kinds of part. A `wall`, a `window` or a `storefront` is a whole panel, one bay wide and one floor high. */
export const PART_KINDS = [
  "wall",
  "window",
  "storefront",
  "corner",
  "awning",
  "storeSign",
  "balcony",
  "airConditioner",
  "clothesline",
  "roof",
  "guardrail",
  "roofProp",
  "foundation",
] as const;

/** What a part of a building is. */
export type BuildingPartKind = (typeof PART_KINDS)[number];

/** Colours as `#rrggbb`. */
export type BuildingPalette = Readonly<Record<"wall" | "trim" | "glass" | "roof" | "accent", string>>;
/** Colours in place of a style's. */
export type BuildingPaletteOverrides = Partial<BuildingPalette>;

/** The chance of each part, from 0 to 1, at each place that could have it. */
export type BuildingProbabilities = Readonly<
  Record<
    "window" | "storefront" | "awning" | "storeSign" | "balcony" | "airConditioner" | "clothesline" | "roofProp",
    number
  >
>;

/** How many variants of each kind the generator picks among. */
export type BuildingVariantCounts = Readonly<Record<BuildingPartKind, number>>;

/** All that decides a building. */
export interface BuildingConfig {
  readonly id: string;
  readonly seed: string | number;
  readonly center: PlanPoint;
  /** The height of the ground floor. A foundation reaches 3 m below it, for sloping ground. */
  readonly baseY: number;
  /** The way that its front faces. */
  readonly rotationY: number;
  /** From 1 to 100. */
  readonly floors: number;
  /** Along the front, and along the sides. Each is from 1 to 64. */
  readonly baysWide: number;
  readonly baysDeep: number;
  /** The metres of a bay on the front, and of one on a side. */
  readonly bayWidth: number;
  readonly bayDepth: number;
  readonly floorHeight: number;
  readonly style: BuildingStyle;
  readonly roof: "flat" | "gable";
  readonly palette: BuildingPalette;
  readonly probabilities: BuildingProbabilities;
  readonly variants: BuildingVariantCounts;
}

/** A building, of which the style and the seed fill in the rest. */
export type BuildingConfigInput = Partial<Omit<BuildingConfig, "palette" | "probabilities" | "variants">> & {
  readonly palette?: BuildingPaletteOverrides;
  readonly probabilities?: Partial<BuildingProbabilities>;
  readonly variants?: Partial<BuildingVariantCounts>;
};

/** Which of a kit's models a part asks for. */
export interface BuildingKitSlot {
  readonly variant: number;
}

/** One part, in the world. It faces out of the building. */
export interface BuildingPartPlacement {
  readonly kind: BuildingPartKind;
  readonly facade: "front" | "back" | "left" | "right" | "roof";
  /** From 0 at the ground. */
  readonly floor: number;
  /** The middle of its box. */
  readonly position: Vec3;
  readonly rotationY: number;
  /** The width, height and depth of its box, in metres. */
  readonly scale: Vec3;
  readonly kit: BuildingKitSlot;
}

/** A building as plain data. It is solid: its footprint, up to its height. */
export interface GeneratedBuilding extends PlanRect {
  readonly id: string;
  readonly config: BuildingConfig;
  /** From the ground floor to the eaves. */
  readonly height: number;
  readonly parts: readonly BuildingPartPlacement[];
}
