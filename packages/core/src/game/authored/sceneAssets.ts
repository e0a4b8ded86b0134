import { type AssetCatalog, createAssetCatalog, type ModelAssetRef } from "../../present/assetCatalog.js";
import { generatedAssetRef, generatorIdOf } from "../../present/assets/assetGenerator.js";
import { boundsOfDims, dimsOfBounds } from "../../present/assets/modelDims.js";
import type { SceneAsset } from "../scene/editorDocument.js";
import { forItem } from "./sceneWorld.js";

/** A game's catalog over a document's assets. It follows what the game registers later. */
export function sceneAssets(own: AssetCatalog | undefined, authored: readonly SceneAsset[]): AssetCatalog | undefined {
  if (authored.length === 0) return own;
  const over = own ?? createAssetCatalog();
  const under = createAssetCatalog();
  for (const asset of authored) if (!over.has(asset.id)) under.register(asset.id, refOf(asset));
  return {
    register: (id, asset) => over.register(id, asset),
    resolve: (id) => over.resolve(id) ?? under.resolve(id),
    has: (id) => over.has(id) || under.has(id),
    keys: () => [...new Set([...over.keys(), ...under.keys()])],
  };
}

/** An entry of a catalog, as a document keeps it. */
export function sceneAssetOf(id: string, { url, space, dims, boxes, license, credit }: ModelAssetRef): SceneAsset {
  return { id, url, space, bounds: dims && boundsOfDims(dims), boxes, license, credit };
}

function refOf({ id, url, space, bounds, boxes, license, credit }: SceneAsset): ModelAssetRef {
  const generator = generatorIdOf(url);
  const file = generator === undefined ? { url } : forItem({ id, kind: "asset" }, () => generatedAssetRef(generator));
  return {
    ...file,
    ...(space && { space }),
    ...(bounds && { dims: dimsOfBounds(bounds) }),
    ...(boxes && { boxes }),
    license,
    credit,
  };
}
