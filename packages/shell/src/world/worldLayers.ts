import type { PlayableWorld, WorldFeature } from "@jgengine/core";
import { Group, type Scene, type WebGLRenderer } from "three";
import type { PlayableGame } from "../defineGame.js";
import type { Daylight } from "../look/daylight.js";
import type { AssetLoader } from "../models/assetLoader.js";
import { createGround, type Ground } from "../render/createGround.js";
import { OWN_GROUND } from "../render/groundConfig.js";
import type { Layer } from "../render/layer.js";
import { partsOf } from "./partsOf.js";

/** What a feature of a world is drawn with. */
export interface WorldDrawing {
  readonly world: WorldFeature;
  readonly ctx: PlayableWorld["ctx"];
  readonly playable: PlayableGame;
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly assets: AssetLoader;
  readonly daylight: Daylight;
  /** The game time of this frame. */
  readonly now: () => number;
  /** Paints convex outlines, such as streets and their markings, flush on the ground. Roads and pads use layers 0 to 4. */
  readonly drape: Ground["drape"];
}

/** Makes the one layer that draws all of a world's features of a kind. */
export type WorldLayerFactory<Feature> = (features: readonly Feature[], drawing: WorldDrawing) => Layer;

/** By the `kind` of a world or of one of its `parts`. A game fetches only those that its world has. */
const LAYERS: Readonly<Record<string, () => Promise<WorldLayerFactory<never>>>> = {
  road: () => import("./createPaving.js").then((module) => module.createRoads),
  scatter: () => import("./createScatter.js").then((module) => module.createScatter),
  pad: () => import("./createPaving.js").then((module) => module.createPads),
  building: () => import("./city/createStructures.js").then((module) => module.createBuildings),
  city: () => import("./city/createStructures.js").then((module) => module.createCities),
  ocean: () => import("./weather/createOcean.js").then((module) => module.createOcean),
  rain: () => import("./weather/createWeather.js").then((module) => module.createWeather),
  snow: () => import("./weather/createWeather.js").then((module) => module.createWeather),
  grass: () => import("./weather/createGrass.js").then((module) => module.createGrass),
  sky: () => import("./weather/createClouds.js").then((module) => module.createClouds),
  tilemap: () => import("./createGrids.js").then((module) => module.createSlabs),
  plots: () => import("./createGrids.js").then((module) => module.createSlabs),
  voxel: () => import("./createGrids.js").then((module) => module.createVoxels),
};

/** Draws a world's features, each from the frame after its code has come. A failure is thrown from `update`. */
export function createWorldLayers(given: Omit<WorldDrawing, "drape">): Layer & Pick<Ground, "reshape"> {
  const ground = OWN_GROUND.includes(given.world.kind) ? undefined : createGround(given.playable, given.assets);
  const drawing: WorldDrawing = { ...given, drape: (patches) => ground?.drape(patches) };
  const object = new Group();
  if (ground?.object) object.add(ground.object);
  const features = [drawing.world, ...partsOf(drawing.world)];
  const layers: Layer[] = ground ? [ground] : [];
  let failure: { error: unknown } | undefined;
  let isDisposed = false;

  for (const [kind, load] of Object.entries(LAYERS)) {
    const ofKind = features.filter((feature) => feature.kind === kind);
    if (ofKind.length === 0) continue;
    load()
      .then((create) => {
        if (isDisposed) return;
        const layer = create(ofKind as never[], drawing);
        layers.push(layer);
        if (layer.object) object.add(layer.object);
      })
      .catch((error) => {
        failure = { error };
      });
  }

  return {
    object,
    reshape: (...corners) => ground?.reshape(...corners),
    update(frame) {
      if (failure) throw failure.error;
      for (const layer of layers) layer.update(frame);
    },
    dispose() {
      isDisposed = true;
      for (const layer of layers) layer.dispose();
    },
  };
}
