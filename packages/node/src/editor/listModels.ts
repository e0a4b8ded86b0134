import { existsSync } from "node:fs";
import type { ModelAssetRef } from "@jgengine/core";
import type { EditorManifest, EditorManifestAsset } from "@jgengine/core/devtools/saveEndpoint";
import { messageOf } from "@jgengine/core/internal";
import { hasCode } from "../store/storeErrors.js";

/** Measures the models of a folder. Whatever goes wrong is a problem in the list, so that the scene still opens. */
export async function listModels(
  folder: string,
  basePath: string,
): Promise<Pick<EditorManifest, "assets" | "problems">> {
  if (!existsSync(folder)) return { assets: [], problems: [] };
  try {
    const [{ buildCatalog }, { importAssets }] = await Promise.all([
      import("@jgengine/assets"),
      import("@jgengine/assets/node"),
    ]);
    const { entries, problems } = await importAssets(folder);
    const models = entries.filter(({ kind }) => kind === "model");
    const catalog = buildCatalog({ entries: models, basePath, props: false });
    return {
      assets: models.map(({ id }) => sceneAssetOf(id, catalog.resolve(id) as ModelAssetRef)),
      problems: problems.map(({ path, message }) => ({ file: path, message })),
    };
  } catch (error) {
    const advice = hasCode(error, "ERR_MODULE_NOT_FOUND") ? "Install @jgengine/assets to list models. " : "";
    return { assets: [], problems: [{ file: ".", message: advice + messageOf(error) }] };
  }
}

function sceneAssetOf(id: string, { url, space, dims, boxes, license, credit }: ModelAssetRef): EditorManifestAsset {
  if (!dims) return { id, url, space, license, credit };
  const { center, footprint, minY, maxY } = dims;
  const edge = (middle: number, by: number): number => Math.round((middle + by / 2) * 1e4) / 1e4;
  const min = [edge(center.x, -footprint.w), minY, edge(center.z, -footprint.d)] as const;
  const max = [edge(center.x, footprint.w), maxY, edge(center.z, footprint.d)] as const;
  return { id, url, space, bounds: { min, max }, boxes, license, credit };
}
