import { type AssetCatalog, createAssetCatalog, type ModelAssetRef } from "../../present/assetCatalog.js";
import { generatedAssetRef } from "../../present/assets/assetGenerator.js";
import { dimsOfBounds } from "../../present/assets/modelDims.js";
import type { SceneAsset } from "../scene/editorDocument.js";
import { forItem } from "./sceneWorld.js";

const GENERATED = "generated:";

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

function refOf({ id, url, space, bounds, boxes, license, credit }: SceneAsset): ModelAssetRef {
  const file = url.startsWith(GENERATED)
    ? forItem({ id, kind: "asset" }, () => generatedAssetRef(url.slice(GENERATED.length)))
    : { url };
  return {
    ...file,
    ...(space && { space }),
    ...(bounds && { dims: dimsOfBounds(bounds) }),
    ...(boxes && { boxes }),
    license,
    credit,
  };
}
