export type { CameraPose } from "../present/camera/cameraPose.js";
export type * from "../present/camera/cameraTypes.js";
export { type CameraKeyframe, type Cinematic, defineCinematic } from "../present/camera/cinematic.js";
export { type OrthographicFrustum, pixelPerfectFrustum, snapToPixelGrid } from "../present/camera/pixelPerfect.js";
export { type CameraFrame, type CameraShot, PlayerCamera } from "../present/camera/playerCamera.js";
export { resolveCamera } from "../present/camera/resolveCamera.js";
