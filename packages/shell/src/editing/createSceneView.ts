import type { PlayableWorld, SceneObject, Vec3 } from "@jgengine/core";
import type { SceneLight } from "@jgengine/core/scene";
import { Fog, FogExp2, type PerspectiveCamera, type Scene, Vector3, type WebGLRenderer } from "three";
import type { PlayableGame } from "../defineGame.js";
import { createPicker, type PointerHit } from "../input/createPicker.js";
import { createLights } from "../look/createLights.js";
import { createSun } from "../look/createSun.js";
import { Daylight, skyOf } from "../look/daylight.js";
import { resolveLights } from "../look/lightsConfig.js";
import { withSceneLights } from "../look/sceneLook.js";
import { AssetLoader } from "../models/assetLoader.js";
import { stageOf } from "../models/stageOf.js";
import { createSky } from "../render/createSky.js";
import { InstanceLayer, type InstanceOptions } from "../render/instanceLayer.js";
import { entitySource, objectSource } from "../render/instanceSources.js";
import type { Frame, Layer } from "../render/layer.js";
import { createTilemap } from "../sprites/createTilemap.js";
import { createWorldLayers } from "../world/worldLayers.js";
import { boxIn, StillLayer, type StillObjects } from "./stillLayer.js";

/** A game's drawing without its controls, camera or steps. Each part can be replaced while it is on the screen. */
export interface SceneView {
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  readonly canvas: HTMLCanvasElement;
  /** Builds the sky, fog, sun, ground and features of a game anew. */
  showWorld(playable: PlayableGame): void;
  /** Shows these lights beside the game's own, in place of its document's. */
  showLights(lights: readonly SceneLight[]): void;
  /** Has the ground in a rectangle meshed again, as its heights have changed. */
  reshapeGround(minX: number, minZ: number, maxX: number, maxZ: number): void;
  /** Adds objects with the models of a game. Those that are not `isPickable` also carry no light. */
  addObjects(playable: PlayableGame, isPickable: boolean): StillObjects;
  /** The box of one of the world's entities, as it was last drawn. */
  entityBoxOf: StillObjects["boxOf"];
  /** What was last drawn at a place, from -1 to 1 with +y down. */
  pick(x: number, y: number): PointerHit | null;
  /** Brings each part up to date. Detail and shadows gather about `focus`. */
  update(seconds: number, focus: Vector3, graphics: Frame["graphics"]): void;
  dispose(): void;
}

interface SceneViewOptions extends Pick<SceneView, "scene" | "camera"> {
  readonly playable: PlayableGame;
  readonly world: PlayableWorld;
  readonly renderer: WebGLRenderer;
}

export function createSceneView({ playable, world, renderer, scene, camera }: SceneViewOptions): SceneView {
  const { ctx, userId } = world;
  const canvas = renderer.domElement;
  const assets = AssetLoader.retain(renderer);
  const stage = stageOf(renderer);
  const graphics = playable.presentation.graphics.low;
  const frame: Frame = {
    camera,
    canvas,
    size: canvas,
    focus: new Vector3(),
    seconds: 0,
    reducedMotion: false,
    graphics,
  };
  stage.frame = frame;
  let shown = playable;
  let daylight = new Daylight(playable.presentation.environment);
  let land: ReturnType<typeof createWorldLayers> | undefined;
  let seconds = 0;
  const environment = {
    shadows: true,
    get sunDirection(): Vec3 {
      return daylight.toSun.toArray();
    },
  };
  const { visibility } = playable.presentation;
  const drawing: InstanceOptions = { ctx, assets, content: stage.content, environment, visibility };
  const entities = new InstanceLayer(entitySource(playable, ctx, userId, true), drawing);
  const parts = new Map<string, readonly Layer[]>();
  const stills = new Map<StillLayer, boolean>();
  /** The objects whose kinds carry lights. */
  const carriers = new Map<string, SceneObject>();
  let carrierList: SceneObject[] | undefined;

  function replace(name: string, make: () => readonly Layer[]): void {
    for (const layer of parts.get(name) ?? []) {
      layer.object?.removeFromParent();
      layer.dispose();
    }
    parts.set(name, make());
    for (const { object } of parts.get(name) ?? []) if (object) scene.add(object);
  }

  function noteCarrier(id: string, object: SceneObject | undefined): void {
    if (object && Object.hasOwn(playable.presentation.lights.objects, object.catalogId)) carriers.set(id, object);
    else if (!carriers.delete(id)) return;
    carrierList = undefined;
  }

  const allBatches = () =>
    [...stills].flatMap(([layer, isPickable]) => (isPickable ? layer.instances.allBatches() : []));
  replace("entities", () => [entities]);
  return {
    scene,
    camera,
    canvas,
    showWorld(next) {
      shown = next;
      const { environment: config, tilemaps } = next.presentation;
      const { fog, horizonColor, fogNear, fogFar, fogDensity } = config;
      daylight = new Daylight(config, skyOf(next.game.world));
      daylight.setTime(ctx.time.now());
      if (fog === "exponential") scene.fog = new FogExp2(horizonColor, fogDensity);
      else scene.fog = fog === "linear" ? new Fog(horizonColor, fogNear, fogFar) : null;
      Object.assign(camera, { far: fogFar }).updateProjectionMatrix();
      replace("world", () => {
        const scenery = { world: next.game.world, playable: next, ctx, renderer, scene, assets, daylight };
        land = createWorldLayers({ ...scenery, now: () => seconds });
        const flatArt = tilemaps.map((layer, index) => createTilemap(layer, index, assets));
        return [createSky(config, daylight, renderer, scene), createSun(config, daylight), land, ...flatArt];
      });
    },
    showLights(authored) {
      const lights = withSceneLights(resolveLights(playable.config.lights), { lights: authored });
      const lit = { ...playable, presentation: { ...playable.presentation, lights } };
      replace("lights", () => createLights(lit, world, () => (carrierList ??= [...carriers.values()])));
    },
    reshapeGround: (...corners) => land?.reshape(...corners),
    addObjects(dressed, isPickable) {
      const onSet = isPickable ? noteCarrier : () => {};
      const layer = new StillLayer(objectSource(dressed, ctx), drawing, {
        onSet,
        onDispose: () => stills.delete(layer),
      });
      stills.set(layer, isPickable);
      scene.add(layer.object);
      return layer;
    },
    entityBoxOf: (id) => boxIn(entities, id),
    pick(x, y) {
      const layers = { entity: entities, object: { allBatches } };
      return createPicker({ frame, world: shown.game.world, backdrop: "ground", layers })(x, y);
    },
    update(passed, focus, profile) {
      seconds += passed;
      Object.assign(frame, { seconds: passed, focus, graphics: profile });
      for (const layer of [...[...parts.values()].flat(), ...stills.keys()]) layer.update(frame);
    },
    dispose() {
      for (const name of parts.keys()) replace(name, () => []);
      for (const layer of stills.keys()) layer.dispose();
      assets.release();
    },
  };
}
