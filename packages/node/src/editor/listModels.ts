import { existsSync } from "node:fs";
import type { ModelAssetRef } from "@jgengine/core";
import type { EditorManifest } from "@jgengine/core/devtools/saveEndpoint";
import { messageOf, sceneAssetOf } from "@jgengine/core/internal";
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
