import type { GameContext } from "@jgengine/core";
import { guessLocomotion } from "@jgengine/core/anim/driver";
import type { FallbackSeam } from "@jgengine/core/devtools/fallbackSeams";
import {
  type Box3,
  type BufferGeometry,
  type Material,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { type AnyModel, type Model, type ModelConfig, shadowsOf } from "../render/model.js";
import { modelGeometry, modelMaterial } from "../render/modelGeometry.js";
import type { AssetLoader, LoadedModel } from "./assetLoader.js";
import { bakePieces, isRigid } from "./bakePieces.js";
import { CopyDrawer } from "./copyDrawer.js";
import { copyModel } from "./copyModel.js";
import { failureOf } from "./decodeTexture.js";
import type { Drawer } from "./drawer.js";
import { copyMaterial, dressMaterial, type MaterialTextures } from "./dressMaterial.js";
import { InstancedDrawer } from "./instancedDrawer.js";
import type { ModelMaterialMaps } from "./materialOverride.js";
import { placementOf } from "./placementOf.js";
import { resourcesOf } from "./resourcesOf.js";
import { withoutNodes } from "./withoutNodes.js";

/** What a drawer is made with. */
export interface DrawerOptions {
  readonly kind: string;
  readonly seam: FallbackSeam["seam"];
  readonly ctx: GameContext;
  readonly assets: AssetLoader;
  /** Has something disposed of with the drawer. */
  own<T extends { dispose(): void }>(resource: T): T;
  /** Lists a stand-in in the diagnostics. */
  noteFallback(fallback: Omit<FallbackSeam, "seam" | "kind">): void;
}

/** Picks how a model is drawn. Nothing shows until a promise resolves, and a placeholder does if it rejects. */
export function createDrawer(model: AnyModel, options: DrawerOptions): Drawer | Promise<Drawer> {
  if ("url" in model) {
    const loading = Promise.all([options.assets.loadModel(model.url), loadMaps(model, options)]);
    return loading.then(([file, textures]) =>
      fileDrawer(model, withoutNodes(file, model.url, model.hide ?? []), textures, options),
    );
  }
  if (!model.material?.maps) return partsDrawer(model, options.kind);
  return loadMaps(model, options).then((textures) => partsDrawer(model, options.kind, textures));
}

export function partsDrawer(model: Model, kind: string, textures?: MaterialTextures): Drawer {
  const material = dressMaterial(modelMaterial(model), model.material, textures);
  return new InstancedDrawer(kind, [{ geometry: partsGeometry(model), material }], shadowsOf(model));
}

export function partsGeometry(model: Model): BufferGeometry {
  const geometry = modelGeometry(model);
  return geometry.applyMatrix4(placementOf(model, geometry.boundingBox as Box3));
}

async function fileDrawer(
  model: ModelConfig,
  loaded: LoadedModel,
  textures: MaterialTextures,
  options: DrawerOptions,
): Promise<Drawer> {
  const { scene } = loaded;
  const placement = placementOf(model, loaded.bounds);
  const shadows = shadowsOf(model);
  const used = resourcesOf(scene);
  for (const texture of used.textures) noteIfFailed(texture, options);
  const isRigged = !isRigid(scene);
  const hasIdle = isRigged && guessLocomotion(loaded.animations.map(({ name }) => name)) !== null;
  const { animation = hasIdle && {} } = model;
  const isInstanced = !isRigged && !animation;
  const metresPerUnit = isInstanced ? 1 : placement.getMaxScaleOnAxis();
  const dress = (source: Material): Material =>
    dressMaterial(copyMaterial(source, model.material), model.material, textures, metresPerUnit);
  if (isInstanced) {
    const pieces = bakePieces(scene, placement).map((piece) => ({ ...piece, material: dress(piece.material) }));
    return new InstancedDrawer(options.kind, pieces, shadows);
  }
  const materials = new Map([...used.materials].map((source) => [source, options.own(dress(source))]));
  const common = { name: options.kind, scene, placement, shadows, materials, dress };
  const bounds = loaded.bounds.clone().applyMatrix4(placement);
  if (!animation) return new CopyDrawer(bounds, (instance) => copyModel(common, instance));
  const { AnimatedDrawer, createRig } = await import("../animation/animatedDrawer.js");
  return new AnimatedDrawer(bounds, createRig(model.url, animation, loaded, placement), common, options);
}

async function loadMaps(model: AnyModel, options: DrawerOptions): Promise<MaterialTextures> {
  const textures: MaterialTextures = {};
  const urls = Object.entries(model.material?.maps ?? {}).filter(([, url]) => url !== undefined);
  const loads = urls.map(async ([key, url]) => {
    const shared = await options.assets.loadTexture(url);
    const hasFailed = noteIfFailed(shared, options);
    // A chequer of normals or heights would not be seen for what it is.
    if (hasFailed && key !== "color") return;
    const texture = options.own(shared.clone());
    texture.colorSpace = key === "color" || key === "emissive" ? SRGBColorSpace : NoColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.flipY = false;
    textures[key as keyof ModelMaterialMaps] = texture;
  });
  await Promise.all(loads);
  return textures;
}

function noteIfFailed(texture: Texture, { noteFallback }: DrawerOptions): boolean {
  const failure = failureOf(texture);
  if (failure) noteFallback({ cause: "textureError", ...failure });
  return failure !== undefined;
}
