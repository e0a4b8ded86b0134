import type { Vec3 } from "@jgengine/core";
import type { GeneratedPart } from "@jgengine/core/scene/assetGenerator";
import type { AssetSpace } from "@jgengine/core/scene/assetSpace";
import type { ModelAnimationConfig } from "../animation/animationConfig.js";
import type { ModelMaterialOverride } from "../models/materialOverride.js";

/** One coloured primitive of a model. */
export type ModelPart = GeneratedPart;

/** What every model may set. A model is scaled, then turned, then offset. */
export interface ModelStyle {
  /** Corrects its units, facing and anchor before all else. Its fields replace those of its asset. */
  readonly space?: AssetSpace;
  /** A factor, or one for each axis. */
  readonly scale?: number | Vec3;
  /** In place of `scale`: makes it this many metres tall, and stands it on its lowest point. */
  readonly targetHeight?: number;
  /** Radians about Y, for a model that does not face +Z. */
  readonly rotationY?: number;
  /** Metres from the thing's position, turning with it. */
  readonly offset?: Vec3;
  /** Defaults to `"both"`. */
  readonly shadows?: "both" | "cast" | "receive" | "none";
  /** @capability Give a model other colours, maps or a rim light */
  readonly material?: ModelMaterialOverride;
  /**
   * Multiplies its colours. Models that differ only in this are still drawn together.
   * @capability Colour each player or team
   */
  readonly tint?: string;
  /** Each instance is larger or smaller by up to this share, from 0 to 0.9, alike for every player. */
  readonly sizeVariation?: number;
  /** The height in metres of the hop with which it walks. */
  readonly bob?: number;
  /** How long it takes to spring up when it appears, and to shake when an object's state changes. */
  readonly springSeconds?: number;
}

/** A model made of parts. It stands on its origin and faces +Z. All of a kind are drawn in one call. */
export interface Model extends ModelStyle {
  readonly parts: readonly ModelPart[];
  /** False is `shadows: "receive"`. */
  readonly castShadow?: boolean;
}

/**
 * A model from a glTF file, plain or with Draco, Meshopt or KTX2.
 * @capability Draw a kind with a glTF model
 */
export interface ModelConfig extends ModelStyle {
  /** The URL of a `.glb` or `.gltf` file, or an id of the game's `assets`. */
  readonly url: string;
  /** The names of nodes whose meshes are left out, such as spare weapons. */
  readonly hide?: readonly string[];
  /** Without it, a rigged model idles, walks and runs if its clips are named so. False keeps it still. */
  readonly animation?: ModelAnimationConfig | false;
}

/** Each form that a drawer is made from. */
export type AnyModel = Model | ModelConfig;

/** A model. A string is short for `{ url }`. */
export type ModelChoice = string | AnyModel;

/**
 * Models by kind. A function picks one for each thing, and is asked again when that changes in more than its pose.
 * @capability Vary the model within a kind
 */
export type ModelMap<T> = Readonly<Record<string, ModelChoice | ((item: T) => ModelChoice)>>;

/** What `shadows` and `castShadow` come to, under three's names. */
export function shadowsOf(model: Pick<Model, "shadows" | "castShadow">): {
  castShadow: boolean;
  receiveShadow: boolean;
} {
  const { shadows = model.castShadow === false ? "receive" : "both" } = model;
  return {
    castShadow: shadows === "both" || shadows === "cast",
    receiveShadow: shadows === "both" || shadows === "receive",
  };
}
