import { checkOptions, checkString } from "../base/checkOptions.js";
import type { ModelBounds } from "../state/colliderTypes.js";
import type { AssetSpace } from "./assets/assetSpace.js";
import type { GeneratedPart } from "./assets/generatedParts.js";
import type { ModelDims } from "./assets/modelDims.js";

export type { ModelDims };

/** Where an asset's file is, and what is known of it. A game may keep more beside it. */
export interface ModelAssetRef {
  readonly url: string;
  /** Defaults to `"model"`. */
  readonly kind?: "model" | "texture" | "environment" | "audio" | "font";
  /** The shell corrects the model by this wherever it is named by its id. */
  readonly space?: AssetSpace;
  /** Its size as it is drawn, which is after `space`. */
  readonly dims?: ModelDims;
  /** What is solid of it, in place of the one box of `dims`. They are after `space` too. */
  readonly boxes?: readonly ModelBounds[];
  /** The names of its animations. */
  readonly clips?: readonly string[];
  /** Those of a generated prop. They are drawn, and nothing is fetched. */
  readonly parts?: readonly GeneratedPart[];
  /** Such as `"CC-BY-4.0"`. */
  readonly license?: string;
  /** Who made it, in the words that its licence asks for. */
  readonly credit?: string;
  /** Where it came from. */
  readonly source?: string;
}

/** A game's model files by id, so that the rest of it names no URL. */
export interface AssetCatalog<TAssetRef extends ModelAssetRef = ModelAssetRef> {
  /** Adds an asset, or replaces the one of that id. */
  register(id: string, asset: TAssetRef): void;
  resolve(id: string): TAssetRef | null;
  has(id: string): boolean;
  /** The ids, in the order in which they were first registered. */
  keys(): string[];
}

/**
 * Makes a catalog for `defineGame({ assets })`. The shell takes its ids wherever it takes the URL of a model.
 * @capability Name model files by id
 */
export function createAssetCatalog<TAssetRef extends ModelAssetRef = ModelAssetRef>(
  initial: Readonly<Record<string, TAssetRef>> = {},
): AssetCatalog<TAssetRef> {
  const assets = new Map<string, TAssetRef>();
  function register(id: string, asset: TAssetRef): void {
    const name = `The url of asset ${JSON.stringify(checkString("An asset's id", id))}`;
    if (checkString(name, asset?.url) === "") throw new TypeError(`${name} must not be empty.`);
    assets.set(id, asset);
  }
  checkOptions("createAssetCatalog", initial, Object.keys(initial ?? {}));
  for (const [id, asset] of Object.entries(initial)) register(id, asset);
  return {
    register,
    resolve: (id) => assets.get(id) ?? null,
    has: (id) => assets.has(id),
    keys: () => [...assets.keys()],
  };
}
