import type { GameDefinition, SceneObject } from "@jgengine/core";
import { checkModel } from "../models/checkModel.js";
import type { AnyModel, ModelMap } from "../render/model.js";
import { partsOf } from "./partsOf.js";

/** The checked models that a world's scatters name, by those names. */
export function scatterModels(
  { world, assets }: Pick<GameDefinition, "world" | "assets">,
  objectModels: ModelMap<SceneObject> = {},
): ReadonlyMap<string, AnyModel> {
  const models = new Map<string, AnyModel>();
  for (const part of partsOf(world)) {
    if (part.kind !== "scatter" || part.model === undefined) continue;
    const choice = Object.hasOwn(objectModels, part.model) ? objectModels[part.model] : part.model;
    if (typeof choice === "function") {
      throw new TypeError(`A scatter needs objectModels.${part.model} to be a model, not a function.`);
    }
    const model = checkModel("scatter: model", choice, assets);
    models.set(part.model, "url" in model ? { ...model, animation: false } : model);
  }
  return models;
}
