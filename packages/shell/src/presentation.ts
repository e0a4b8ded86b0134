import type { SceneEntity, SceneObject } from "@jgengine/core";
import type { GameCameraConfig } from "@jgengine/core/camera";
import type { GraphicsConfig } from "@jgengine/core/graphics";
import type { VisibilityConfig } from "@jgengine/core/runtime/visibility";
import type { ComponentType, ReactNode } from "react";
import type { AudioConfig } from "./audio/audioConfig.js";
import type { GameCaptureConfig } from "./capture/captureConfig.js";
import type { CueConfig } from "./effects/createEffects.js";
import type { HealthBarConfig } from "./effects/healthBars.js";
import type { ControlsConfig } from "./input/controlsConfig.js";
import type { LightsConfig } from "./look/lightsConfig.js";
import type { LookPreset, PostProcessingConfig } from "./look/lookConfig.js";
import type { EnvironmentConfig } from "./render/environmentConfig.js";
import type { GroundConfig } from "./render/groundConfig.js";
import type { ModelMap } from "./render/model.js";
import type { NameTagConfig } from "./render/nameTagConfig.js";
import type { FlatArt } from "./sprites/spriteConfig.js";

/** How a game looks. None of it reaches the rules or the server. */
export interface Presentation extends FlatArt {
  /** Sounds, music, loops and footsteps. */
  readonly audio?: AudioConfig;
  /**
   * `"hud"` is a game that is only its `GameUI`. It mounts no canvas, and refuses the fields of a scene.
   * @capability Make a card, idle or text game with no scene
   */
  readonly presentation?: "3d" | "hud";
  readonly camera?: GameCameraConfig;
  /** Gamepads, touch, the pointer and axes. */
  readonly controls?: ControlsConfig;
  /**
   * Models by kind. A kind without one is drawn as a figure the size of a walker.
   * @capability Give each kind a model
   */
  readonly entityModels?: ModelMap<SceneEntity>;
  /** Models by catalog id. A kind without one is drawn as the box that walkers collide with. */
  readonly objectModels?: ModelMap<SceneObject>;
  /**
   * React-three-fiber content in place of an entity's model, or null to keep that. The shell poses it. This is a function,
   * not a component, and is asked again when the entity changes in more than its pose.
   * @capability Draw an entity with my own components
   */
  readonly renderEntity?: (entity: SceneEntity) => ReactNode;
  /** As `renderEntity`, for objects. */
  readonly renderObject?: (object: SceneObject) => ReactNode;
  /** @capability Stop drawing what is far away */
  readonly visibility?: VisibilityConfig;
  /** @capability Put names over things */
  readonly nameTags?: NameTagConfig;
  /** @capability Show health bars over entities */
  readonly healthBars?: HealthBarConfig;
  readonly cues?: CueConfig;
  readonly ground?: GroundConfig;
  /** @capability Set the sky, fog and light */
  readonly environment?: EnvironmentConfig;
  /** @capability Add point and spot lights, such as lamps and torches */
  readonly lights?: LightsConfig;
  /** @capability Pick a photoreal or cinematic look */
  readonly look?: LookPreset;
  /** @capability Tune bloom, tone mapping, ambient occlusion, grade and vignette */
  readonly postProcessing?: PostProcessingConfig;
  /** Changes what the low, medium and high tiers spend. The player's settings pick the tier. */
  readonly graphics?: GraphicsConfig;
  /**
   * Stops a solo world while the settings menu is open. A hosted one goes on.
   * @capability Pause a solo game in the settings menu
   */
  readonly pauseInSettings?: boolean;
  /** @capability Name the views that `jgengine shoot` takes screenshots of */
  readonly capture?: GameCaptureConfig;
  /**
   * HTML over the scene. The pointer reaches the scene wherever this has no element.
   * @capability Put a HUD over the scene
   */
  readonly GameUI?: ComponentType;
  /**
   * React-three-fiber content in the scene. Its `useFrame` callbacks run after the world and the camera have moved.
   * @capability Draw my own meshes and effects
   */
  readonly WorldOverlay?: ComponentType;
}
