import type { GeneratedPart } from "./generatedParts.js";
import type { Footprint } from "./modelDims.js";

/** A prop made of parts. It stands on its origin and faces +Z. */
export interface GeneratedAsset {
  readonly parts: readonly GeneratedPart[];
}

/** Makes a family of props. */
export interface AssetGenerator {
  readonly id: string;
  /** What a caller may set, with the defaults. */
  readonly params?: Readonly<Record<string, number | string | boolean>>;
  /** The ground that its props take, in place of what is measured. */
  readonly footprint?: Footprint;
  /** It must draw all of its chance from `rng`. */
  generate(rng: () => number, params: Readonly<Record<string, number | string | boolean>>): GeneratedAsset;
}
