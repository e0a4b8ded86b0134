import type { PlayableWorld, Vec3 } from "@jgengine/core";
import type { SettingsStore } from "@jgengine/core/settings";
import type { BiomesWorldFeature } from "@jgengine/core/world/features";
import { type Camera, type Scene, Vector3, type WebGLRenderer } from "three";
import { createEars } from "../audio/createEars.js";
import type { PlayableGame } from "../defineGame.js";
import { createEffects } from "../effects/createEffects.js";
import { createPicker } from "../input/createPicker.js";
import type { PlayerControls } from "../input/playerControls.js";
import { createLights } from "../look/createLights.js";
import { createSun } from "../look/createSun.js";
import { Daylight, skyOf } from "../look/daylight.js";
import { AssetLoader } from "../models/assetLoader.js";
import { stageOf } from "../models/stageOf.js";
import { createTilemap } from "../sprites/createTilemap.js";
import { createWorldLayers } from "../world/worldLayers.js";
import { createNameTags } from "./createNameTags.js";
import { createOthers } from "./createOthers.js";
import { createSky } from "./createSky.js";
import { InstanceLayer } from "./instanceLayer.js";
import { entitySource, objectSource } from "./instanceSources.js";
import type { Frame, Layer } from "./layer.js";
import { smoothClock } from "./smoothClock.js";

/** A longer gap between frames, as after a hidden tab, is not made up for. */
export const MAX_FRAME_SECONDS = 0.25;

/** What a view shows, and where. */
interface ViewOptions {
  readonly playable: PlayableGame;
  readonly world: PlayableWorld;
  readonly controls: PlayerControls;
  readonly settings: SettingsStore;
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly canvas: HTMLElement;
  readonly tagContainer: HTMLElement;
}

/** A world on the screen. */
export interface View {
  /** Sends input, advances the world, then brings the camera and each layer up to date. Call it once for each drawn frame. */
  update(seconds: number, size: Frame["size"], graphics: Frame["graphics"]): void;
  dispose(): void;
}

export function createView(options: ViewOptions): View {
  const { playable, world, controls, scene, camera, canvas, tagContainer: container } = options;
  const { game, presentation } = playable;
  const { environment, nameTags } = presentation;
  const { ctx, userId } = world;
  const listening = new AbortController();
  controls.listen(canvas, listening.signal);
  const assets = AssetLoader.retain(options.renderer);
  const stage = stageOf(options.renderer);
  const clock = smoothClock(ctx.time);
  let gameTime = ctx.time.now();
  const daylight = new Daylight(environment, skyOf(game.world));
  const shade = {
    shadows: environment.shadows,
    get sunDirection(): Vec3 {
      return daylight.toSun.toArray();
    },
  };
  const drawing = { ctx, assets, content: stage.content, environment: shade, visibility: presentation.visibility };
  const { skiesAt } = game.world as Partial<BiomesWorldFeature>;
  const scenery = { world: game.world, ctx, playable, renderer: options.renderer, scene, assets, daylight };
  const entities = new InstanceLayer(entitySource(playable, ctx, userId), drawing);
  const objects = new InstanceLayer(objectSource(playable, ctx), drawing);
  const tagging = { ctx, container, range: nameTags.range, max: nameTags.max };
  const layers: Layer[] = [
    createSky(environment, daylight, options.renderer, scene),
    createSun(environment, daylight),
    ...createLights(playable, world),
    createWorldLayers({ ...scenery, now: () => gameTime }),
    ...presentation.tilemaps.map((layer, index) => createTilemap(layer, index, assets)),
    createEars(ctx, presentation.audio.listener),
    entities,
    objects,
    createNameTags({ ...tagging, layer: objects, textOf: nameTags.object, className: "jg-tag jg-object-tag" }),
    createNameTags({ ...tagging, layer: entities, textOf: nameTags.entity, className: "jg-tag jg-entity-tag" }),
    ...createOthers(playable, world, container, drawing),
    ...createEffects(playable, world, { entities, objects, container, rig: controls.rig }),
  ];
  for (const { object } of layers) if (object) scene.add(object);

  const focus = new Vector3(0, ctx.world.groundHeightAt(0, 0), 0);
  const frame: Frame = {
    camera,
    focus,
    seconds: 0,
    canvas: options.renderer.domElement,
    reducedMotion: false,
    size: { width: 0, height: 0 },
    graphics: presentation.graphics.low,
  };
  stage.frame = frame;
  const { backdrop = presentation.camera.rig === "side" ? "plane" : "ground" } = presentation.controls.pointer;
  const pickable = { entity: entities, object: objects };
  controls.devices.pointer.picker = createPicker({ frame, world: ctx.world, backdrop, layers: pickable });
  return {
    update(seconds, size, graphics) {
      frame.seconds = Math.min(seconds, MAX_FRAME_SECONDS);
      frame.size = size;
      frame.graphics = graphics;
      controls.beginFrame(frame.seconds);
      world.advance(frame.seconds);
      gameTime = clock(frame.seconds);
      if (skiesAt) daylight.setSkies(skiesAt(frame.camera.position.x, frame.camera.position.z));
      daylight.setTime(gameTime);
      frame.reducedMotion = options.settings.get().reducedMotion;
      frame.focus = focus;
      controls.placeCamera(frame);
      frame.focus = controls.rig.focus;
      for (const layer of layers) layer.update(frame);
    },
    dispose() {
      listening.abort();
      for (const layer of layers) {
        layer.object?.removeFromParent();
        layer.dispose();
      }
      assets.release();
    },
  };
}
