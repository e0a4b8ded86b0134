import { checkOptions, checkString } from "../base/checkOptions.js";

/** Where a model's file is. A game may keep more beside it, such as its measurements. */
export interface ModelAssetRef {
  readonly url: string;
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
