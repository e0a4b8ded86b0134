// What the editor needs of the shell. It is not supported: any release may change it.

export type { SceneView } from "./editing/createSceneView.js";
export { modelPicture } from "./editing/modelPicture.js";
export { SceneCanvas, type SceneDriver } from "./editing/SceneCanvas.js";
export type { StillObjects } from "./editing/stillLayer.js";
export { FailureBoundary } from "./session/FailureBoundary.js";
