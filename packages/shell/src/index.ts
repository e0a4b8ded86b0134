export type {
  FirstPersonCameraConfig,
  GameCameraConfig as CameraConfig,
  OrbitCameraConfig,
} from "@jgengine/core/camera";
export type { FootIkConfig, LegBones, LookAtConfig, ModelAnimationConfig } from "./animation/animationConfig.js";
export type * from "./audio/audioConfig.js";
export type { NoiseVoice, SynthPatch, SynthVoice, ToneVoice, VoiceEnvelope } from "./audio/synthPatch.js";
export type { Instrument, NoteEvent, NoteTheme } from "./audio/themeScore.js";
export type { GameCaptureConfig, GameCaptureStep, GameCaptureView } from "./capture/captureConfig.js";
export * from "./defineGame.js";
export type { CueConfig } from "./effects/createEffects.js";
export type { HealthBarConfig } from "./effects/healthBars.js";
export * from "./GameHost.js";
export type { ControlsConfig, GamepadConfig, PointerConfig, TouchConfig } from "./input/controlsConfig.js";
export type { PointerHit } from "./input/createPicker.js";
export type { DeviceInUse } from "./input/lastDevice.js";
export type { MouseMode } from "./input/mouseLook.js";
export type { Aim, Controls } from "./input/playerControls.js";
export * from "./input/useActions.js";
export { useControls, useMouseMode } from "./input/useControls.js";
export { useKeyPress } from "./input/useKeyPress.js";
export * from "./input/usePointer.js";
export type { EnvironmentSource, SkyImageOptions } from "./look/environmentSource.js";
export type { CarriedLight, LightConfig, LightsConfig } from "./look/lightsConfig.js";
export type { LookPreset, PostProcessingConfig } from "./look/lookConfig.js";
export type { ModelMaterialMaps, ModelMaterialOverride } from "./models/materialOverride.js";
export type { EnvironmentConfig } from "./render/environmentConfig.js";
export type { GroundConfig } from "./render/groundConfig.js";
export { ModelMesh, type ModelMeshProps } from "./render/ModelMesh.js";
export type { Model, ModelChoice, ModelConfig, ModelMap, ModelPart, ModelStyle } from "./render/model.js";
export type { NameTagConfig } from "./render/nameTagConfig.js";
export type * from "./sprites/spriteConfig.js";
export * from "./withSceneDocument.js";
