import {
  defineGameDefinition,
  type GameCommandMap,
  type GameDefinition,
  type GameDefinitionConfig,
} from "@jgengine/core";
import { type ResolvedCamera, resolveCamera } from "@jgengine/core/camera";
import { resolveGraphics } from "@jgengine/core/graphics";
import { checkFlag, checkOptions } from "@jgengine/core/internal";
import { resolveVisibility } from "@jgengine/core/runtime/visibility";
import { type ComponentType, isValidElement } from "react";
import { resolveAudio } from "./audio/resolveAudio.js";
import { checkCapture, type GameCaptureConfig } from "./capture/captureConfig.js";
import { checkFunction } from "./checks.js";
import { resolveCues } from "./effects/createEffects.js";
import { resolveHealthBars } from "./effects/healthBars.js";
import { checkHasScene } from "./hud/checkHasScene.js";
import { type ResolvedControls, resolveControls } from "./input/controlsConfig.js";
import { skyOf } from "./look/daylight.js";
import { resolveLights } from "./look/lightsConfig.js";
import { type PostProcessing, resolveLook } from "./look/lookConfig.js";
import { withSceneEnvironment, withSceneLights } from "./look/sceneLook.js";
import { checkModels } from "./models/checkModel.js";
import type { Presentation } from "./presentation.js";
import { resolveEnvironment } from "./render/environmentConfig.js";
import { resolveGround } from "./render/groundConfig.js";
import { resolveNameTags } from "./render/nameTagConfig.js";
import { resolveFlatArt } from "./sprites/resolveSprites.js";
import type { FlatArt } from "./sprites/spriteConfig.js";
import { scatterModels } from "./world/scatterModels.js";

export type { Presentation };

/** A game's rules and its checked presentation, for `GameHost`. */
export interface PlayableGame<TCommands extends GameCommandMap = GameCommandMap> {
  readonly game: GameDefinition<TCommands>;
  /** What it was defined with. */
  readonly config: GameDefinitionConfig<TCommands> & Presentation;
  /** False for a game that is only a HUD. */
  readonly hasScene: boolean;
  readonly presentation: Pick<Presentation, "renderEntity" | "renderObject" | "GameUI" | "WorldOverlay"> & {
    readonly [K in Exclude<
      keyof Presentation,
      | "audio"
      | "capture"
      | keyof FlatArt
      | "look"
      | "ground"
      | "postProcessing"
      | "camera"
      | "controls"
      | "renderEntity"
      | "renderObject"
      | "GameUI"
      | "WorldOverlay"
      | "presentation"
    >]-?: Required<NonNullable<Presentation[K]>>;
  } & ReturnType<typeof resolveFlatArt> & {
      readonly audio: ReturnType<typeof resolveAudio>;
      readonly camera: ResolvedCamera;
      readonly capture: GameCaptureConfig;
      readonly scatterModels: ReturnType<typeof scatterModels>;
      readonly ground: ReturnType<typeof resolveGround>;
      readonly graphics: ReturnType<typeof resolveGraphics>;
      readonly postProcessing: PostProcessing | undefined;
      readonly controls: ResolvedControls;
    };
}

/** A record, so that the compiler says when core gains a field. */
const FIELDS: Record<keyof GameDefinition | keyof Presentation, true> = {
  name: true,
  simulation: true,
  input: true,
  replication: true,
  commands: true,
  systems: true,
  loop: true,
  content: true,
  assets: true,
  inventories: true,
  world: true,
  scene: true,
  physics: true,
  movement: true,
  time: true,
  multiplayer: true,
  save: true,
  persist: true,
  version: true,
  migrations: true,
  stores: true,
  presentation: true,
  camera: true,
  controls: true,
  entityModels: true,
  objectModels: true,
  renderEntity: true,
  renderObject: true,
  visibility: true,
  nameTags: true,
  healthBars: true,
  cues: true,
  ground: true,
  environment: true,
  lights: true,
  look: true,
  postProcessing: true,
  graphics: true,
  pauseInSettings: true,
  capture: true,
  audio: true,
  entitySprites: true,
  objectSprites: true,
  tilemaps: true,
  GameUI: true,
  WorldOverlay: true,
};

/**
 * Core's `defineGame` with presentation as well. An unknown or wrong field throws, with its name.
 * @capability Give a game its look
 */
export function defineGame<TCommands extends GameCommandMap = GameCommandMap>(
  config: GameDefinitionConfig<TCommands> & Presentation,
): PlayableGame<TCommands> {
  checkOptions("defineGame", config, Object.keys(FIELDS));
  const {
    presentation: _,
    camera,
    controls,
    entityModels,
    objectModels,
    renderEntity,
    renderObject,
    visibility,
    nameTags,
    healthBars,
    cues,
    ground,
    environment,
    lights,
    look,
    postProcessing,
    graphics,
    pauseInSettings,
    capture,
    audio,
    entitySprites,
    objectSprites,
    tilemaps,
    GameUI,
    WorldOverlay,
    ...rules
  } = config;
  checkFunction("renderEntity", renderEntity);
  checkFunction("renderObject", renderObject);
  const view = resolveCamera(camera);
  const game = defineGameDefinition(rules);
  const sky = resolveEnvironment(withSceneEnvironment(environment, game.scene?.document), skyOf(game.world));
  return Object.freeze({
    game,
    config,
    hasScene: checkHasScene(config, rules),
    presentation: {
      camera: view,
      controls: resolveControls(game.input, controls),
      entityModels: checkModels("entityModels", entityModels, game.assets),
      objectModels: checkModels("objectModels", objectModels, game.assets),
      scatterModels: scatterModels(game, objectModels),
      renderEntity,
      renderObject,
      visibility: resolveVisibility(visibility),
      nameTags: resolveNameTags(nameTags),
      healthBars: resolveHealthBars(healthBars),
      cues: resolveCues(cues),
      ground: resolveGround(sky.fogFar, ground, game.world.kind),
      environment: sky,
      lights: withSceneLights(resolveLights(lights), game.scene?.document),
      postProcessing: resolveLook(look, postProcessing),
      graphics: resolveGraphics(graphics),
      pauseInSettings: checkFlag("pauseInSettings", pauseInSettings),
      capture: checkCapture(
        capture,
        config.presentation === "hud" ? "none" : view.orthographic ? "orthographic" : "perspective",
      ),
      audio: resolveAudio(audio),
      ...resolveFlatArt({ entitySprites, objectSprites, tilemaps }, { entityModels, objectModels }, view),
      GameUI: checkComponent("GameUI", GameUI),
      WorldOverlay: checkComponent("WorldOverlay", WorldOverlay),
    },
  });
}

function checkComponent(name: string, component: ComponentType | undefined): ComponentType | undefined {
  // What `memo` and `lazy` give is an object.
  const isComponent = Object(component) === component && !isValidElement(component);
  if (component === undefined || isComponent) return component;
  throw new TypeError(`${name} must be a component: write ${name}: Hud, not ${name}: <Hud />.`);
}
