import { checkNumber, checkOptions } from "@jgengine/core/host";
import { withDefaults } from "../checks.js";

/**
 * A camera that circles the player's body, or the origin while there is none. Drag turns it and the wheel zooms.
 * @capability Follow the player from behind or above
 */
export interface OrbitCameraConfig {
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

/**
 * A camera in the head of the player's body, which is not drawn. A click captures the mouse, and Escape frees it.
 * @capability Play in first person
 */
export interface FirstPersonCameraConfig {
  readonly rig: "first";
  /** Metres from the feet up to the camera. It never lags or bobs, so rules can tell where it was. Defaults to 1.6. */
  readonly eyeHeight?: number;
  /** The way that it faces at the start, in radians. Defaults to 0, which is +Z. */
  readonly yaw?: number;
  /** Radians of turn for each pixel that the mouse moves. Defaults to 0.0022. */
  readonly sensitivity?: number;
  /** The vertical field of view in degrees. Defaults to 70. */
  readonly fov?: number;
}

/** The camera, chosen by `rig`. It follows the entity that the player possesses, which is at first their avatar. */
export type CameraConfig = OrbitCameraConfig | FirstPersonCameraConfig;

export const MIN_TILT = -0.2;
export const MAX_TILT = 1.45;

const FIRST_PERSON_DEFAULTS: Required<FirstPersonCameraConfig> = {
  rig: "first",
  eyeHeight: 1.6,
  yaw: 0,
  sensitivity: 0.0022,
  fov: 70,
};

const ORBIT_DEFAULTS: Required<OrbitCameraConfig> = {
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
  const rig: string = config?.rig ?? "orbit";
  if (rig !== "orbit" && rig !== "first") {
    throw new TypeError(`camera.rig must be "orbit" or "first", not ${JSON.stringify(rig)}.`);
  }
  const camera = config?.rig === "first" ? resolveFirstPerson(config) : resolveOrbit(config);
  checkNumber("camera.yaw", camera.yaw);
  checkNumber("camera.fov", camera.fov, 1, 170);
  return camera;
}

function resolveFirstPerson(config: FirstPersonCameraConfig): Required<FirstPersonCameraConfig> {
  checkOptions("camera", config, Object.keys(FIRST_PERSON_DEFAULTS));
  const camera = withDefaults(FIRST_PERSON_DEFAULTS, config);
  checkNumber("camera.eyeHeight", camera.eyeHeight, 0);
  checkNumber("camera.sensitivity", camera.sensitivity, 0.00001, 0.1);
  return camera;
}

function resolveOrbit(config: OrbitCameraConfig): Required<OrbitCameraConfig> {
  checkOptions("camera", config, Object.keys(ORBIT_DEFAULTS));
  const camera = withDefaults(ORBIT_DEFAULTS, config);
  const min = checkNumber("camera.minDistance", camera.minDistance, 0.1);
  const max = checkNumber("camera.maxDistance", camera.maxDistance, min);
  const distance = config.distance ?? Math.min(Math.max(ORBIT_DEFAULTS.distance, min), max);
  checkNumber("camera.tilt", camera.tilt, MIN_TILT, MAX_TILT);
  checkNumber("camera.targetHeight", camera.targetHeight);
  return { ...camera, distance: checkNumber("camera.distance", distance, min, max) };
}
