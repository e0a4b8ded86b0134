export type {
  CameraAudience,
  CameraBlend,
  CameraCue,
  CameraDirector,
  ShakeOptions,
} from "../present/camera/cameraDirector.js";
export type { ChaseCameraTuning } from "../present/camera/cameraTypes.js";
