import { checkNumber, checkOptions } from "@jgengine/core/host";
import { withDefaults } from "../checks.js";

/** A camera that circles the player's avatar, or the origin while there is none. Drag turns it and the wheel zooms. */
export interface CameraConfig {
  readonly rig: "orbit";
  /** Metres from the target at the start. Defaults to 12, or the nearest that the limits allow. */
  readonly distance?: number;
  /** Defaults to 3. */
  readonly minDistance?: number;
  /** Defaults to 30. */
  readonly maxDistance?: number;
  /** The way that it faces at the start, in radians. Defaults to 0, which is +Z. */
  readonly yaw?: number;
  /** How far it looks down at the start, from -0.2 to 1.45 radians. Defaults to 0.4. */
  readonly tilt?: number;
  /** Metres from the avatar's feet up to the point that it looks at. Defaults to 1.6. */
  readonly targetHeight?: number;
  /** The vertical field of view in degrees. Defaults to 50. */
  readonly fov?: number;
}

export const MIN_TILT = -0.2;
export const MAX_TILT = 1.45;

const DEFAULTS: Required<CameraConfig> = {
  rig: "orbit",
  distance: 12,
  minDistance: 3,
  maxDistance: 30,
  yaw: 0,
  tilt: 0.4,
  targetHeight: 1.6,
  fov: 50,
};

export function resolveCamera(config: CameraConfig = { rig: "orbit" }): Required<CameraConfig> {
  checkOptions("camera", config, Object.keys(DEFAULTS));
  const camera = withDefaults(DEFAULTS, config);
  if (camera.rig !== "orbit") throw new TypeError(`camera.rig must be "orbit", not ${JSON.stringify(camera.rig)}.`);
  const min = checkNumber("camera.minDistance", camera.minDistance, 0.1);
  const max = checkNumber("camera.maxDistance", camera.maxDistance, min);
  const distance = config.distance ?? Math.min(Math.max(DEFAULTS.distance, min), max);
  checkNumber("camera.yaw", camera.yaw);
  checkNumber("camera.tilt", camera.tilt, MIN_TILT, MAX_TILT);
  checkNumber("camera.targetHeight", camera.targetHeight);
  checkNumber("camera.fov", camera.fov, 1, 170);
  return { ...camera, distance: checkNumber("camera.distance", distance, min, max) };
}
