export type { CameraConfig } from "./camera/cameraConfig.js";
export * from "./defineGame.js";
export * from "./GameHost.js";
export { useKeyPress } from "./input/useKeyPress.js";
export type { EnvironmentConfig } from "./render/environmentConfig.js";
export type { GroundConfig } from "./render/groundConfig.js";
export { ModelMesh, type ModelMeshProps } from "./render/ModelMesh.js";
export type { Model, ModelPart } from "./render/model.js";
export type { NameTagConfig } from "./render/nameTagConfig.js";
