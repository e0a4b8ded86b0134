import type { ModelAssetRef } from "@jgengine/core";
import { generatedUrl, generatorIdOf } from "@jgengine/core/internal";
import type { SceneAsset } from "@jgengine/core/scene";
import { generateAsset, listAssetGenerators } from "@jgengine/core/scene/assetGenerator";
import type { PlayableGame } from "@jgengine/shell";
import type { EditorAsset } from "../../editorStore.js";

/** Something that can be placed, with where it comes from. */
export interface ListedAsset {
  readonly asset: EditorAsset;
  readonly source: "Project" | "Game" | "Built in";
  /** What its picture is made from. */
  readonly model?: Pick<ModelAssetRef, "url" | "parts">;
}

/** All that can be placed. An id means what the game will take it for: its own, the document's, a file or a generator. */
export function listAssets(
  playable: PlayableGame | undefined,
  inDocument: readonly SceneAsset[],
  inProject: readonly EditorAsset[],
): ListedAsset[] {
  const listed = new Map<string, ListedAsset>();
  const add = (entry: ListedAsset): unknown => listed.has(entry.asset.id) || listed.set(entry.asset.id, entry);
  const { assets: catalog, scene } = playable?.game ?? {};
  // A game's catalog also has those of the document that it started with.
  const authored = new Map(scene?.document.assets.map(({ id, url }) => [id, url]));
  for (const id of catalog?.keys() ?? []) {
    const model = catalog?.resolve(id);
    if (!model || (model.kind ?? "model") !== "model" || authored.get(id) === model.url) continue;
    add({ asset: { id, license: model.license, credit: model.credit }, source: "Game", model });
  }
  for (const [id, model] of Object.entries(playable?.presentation.objectModels ?? {})) {
    const parts = typeof model === "object" && "parts" in model ? model.parts : undefined;
    add({ asset: { id }, source: "Game", model: parts && { url: id, parts } });
  }
  for (const asset of [...inDocument, ...inProject, ...listAssetGenerators().map(generated)]) {
    const { url } = asset;
    if (url === undefined) add({ asset, source: "Game" });
    else add({ asset, source: generatorIdOf(url) === undefined ? "Project" : "Built in", model: { url } });
  }
  const order = ["Project", "Game", "Built in"];
  return [...listed.values()].sort(
    (a, b) =>
      order.indexOf(a.source) - order.indexOf(b.source) ||
      a.asset.id.localeCompare(b.asset.id, "en", { numeric: true }),
  );
}

/** The parts of a generator's URL, or none for that of a file. */
export function partsOf(url: string): ModelAssetRef["parts"] {
  const id = generatorIdOf(url);
  return id === undefined ? undefined : generateAsset(id).parts;
}

function generated(id: string): SceneAsset {
  return { id, url: generatedUrl(id) };
}
