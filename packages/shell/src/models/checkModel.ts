import type { AssetCatalog } from "@jgengine/core";
import { checkChoice, checkFlag, checkList, checkNumber, checkOptions, checkString } from "@jgengine/core/internal";
import { parseAssetSpace } from "@jgengine/core/scene/assetSpace";
import { checkAnimation } from "../animation/animationConfig.js";
import { checkColor, checkVec3, entriesOf } from "../checks.js";
import type { AnyModel, Model, ModelChoice, ModelConfig, ModelMap, ModelPart, ModelStyle } from "../render/model.js";
import { checkMaterialOverride } from "./materialOverride.js";

const SHAPES: readonly ModelPart["shape"][] = ["box", "sphere", "rock", "gem", "cylinder", "cone", "pyramid", "prism"];
const PLACING = ["space", "scale", "targetHeight", "rotationY", "offset"];
const STYLE = [...PLACING, "shadows", "material", "tint", "sizeVariation", "bob", "springSeconds"];
const LEAST_SCALE = 1e-6;

/** Checks a game's models. What a function gives is checked when it is called. */
export function checkModels<T>(name: string, models: ModelMap<T> = {}, assets?: AssetCatalog): ModelMap<T> {
  for (const [kind, model] of entriesOf(name, models)) {
    if (typeof model !== "function") checkModel(`${name}.${kind}`, model, assets);
  }
  return models;
}

/** Gives a checked model in its long form, with an asset's URL or parts, and its space, in place of its id. */
export function checkModel(name: string, choice: ModelChoice, assets?: AssetCatalog): AnyModel {
  const model = typeof choice === "string" ? { url: choice } : choice;
  if (typeof model !== "object" || model === null) {
    throw new TypeError(`${name} must be a URL, an asset's id, { url } or { parts }, not ${model}.`);
  }
  checkStyle(name, model);
  if (!("url" in model)) return checkParts(name, model);
  checkOptions(name, model, ["url", "hide", "animation", ...STYLE]);
  for (const node of checkList(`${name}.hide`, model.hide ?? [])) checkString(`${name}.hide`, node);
  checkAnimation(`${name}.animation`, model.animation);
  return withAsset(name, model, assets);
}

function withAsset(name: string, model: ModelConfig, assets: AssetCatalog | undefined): AnyModel {
  const named = `${name} names ${JSON.stringify(checkString(`${name}.url`, model.url))}`;
  const asset = assets?.resolve(model.url);
  if (!asset && /[./:]/.test(model.url)) return { ...model };
  if (!asset) throw new TypeError(`${named}, which is neither a URL nor an id of the game's assets.`);
  const { kind = "model", parts } = asset;
  if (kind !== "model") throw new TypeError(`${named}, whose kind is "${kind}", not "model".`);
  const space = asset.space && { space: { ...parseAssetSpace(asset.space, `${named}, whose space`), ...model.space } };
  const { url: _id, ...style } = { ...model, ...space };
  return parts ? checkParts(name, { ...style, parts }) : { ...style, url: asset.url };
}

function checkStyle(name: string, style: ModelStyle): void {
  const { scale = 1, targetHeight } = style;
  if (style.space !== undefined) parseAssetSpace(style.space, `${name}.space`);
  if (Array.isArray(scale)) checkVec3(`${name}.scale`, scale, LEAST_SCALE);
  else checkNumber(`${name}.scale`, scale, LEAST_SCALE);
  checkNumber(`${name}.targetHeight`, targetHeight ?? 1, LEAST_SCALE);
  if (style.scale !== undefined && targetHeight !== undefined) {
    throw new TypeError(`${name} takes scale or targetHeight, not both.`);
  }
  checkNumber(`${name}.rotationY`, style.rotationY ?? 0);
  checkVec3(`${name}.offset`, style.offset ?? [0, 0, 0]);
  checkChoice(`${name}.shadows`, style.shadows ?? "both", ["both", "cast", "receive", "none"]);
  if (style.material !== undefined) checkMaterialOverride(`${name}.material`, style.material);
  checkColor(`${name}.tint`, style.tint ?? "#fff");
  checkNumber(`${name}.sizeVariation`, style.sizeVariation ?? 0, 0, 0.9);
  checkNumber(`${name}.bob`, style.bob ?? 0, 0);
  checkNumber(`${name}.springSeconds`, style.springSeconds ?? 0, 0);
}

function checkParts(name: string, model: Model): Model {
  checkOptions(name, model, ["parts", "url", "castShadow", ...STYLE]);
  if (!Array.isArray(model.parts) || model.parts.length === 0) throw new TypeError(`${name}.parts must list a part.`);
  for (const [index, part] of model.parts.entries()) checkPart(`${name}.parts[${index}]`, part);
  checkFlag(`${name}.castShadow`, model.castShadow);
  if (model.castShadow !== undefined && model.shadows !== undefined) {
    throw new TypeError(`${name} takes shadows or castShadow, not both.`);
  }
  return model;
}

function checkPart(name: string, part: ModelPart): void {
  checkOptions(name, part, ["shape", "size", "position", "rotation", "color", "glow"]);
  if (!SHAPES.includes(part.shape)) {
    throw new TypeError(`${name}.shape must be one of ${SHAPES.join(", ")}, not ${JSON.stringify(part.shape)}.`);
  }
  checkVec3(`${name}.size`, part.size, 0.001);
  checkVec3(`${name}.position`, part.position ?? [0, 0, 0]);
  checkVec3(`${name}.rotation`, part.rotation ?? [0, 0, 0]);
  checkColor(`${name}.color`, part.color);
  checkFlag(`${name}.glow`, part.glow);
}
