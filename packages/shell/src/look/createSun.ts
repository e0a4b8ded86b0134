import type { GraphicsProfile } from "@jgengine/core/graphics";
import { DirectionalLight, Group, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { EnvironmentConfig } from "../render/environmentConfig.js";
import type { Frame, Layer } from "../render/layer.js";
import type { Daylight } from "./daylight.js";
import { viewCentre } from "./viewCentre.js";

/** Shares of `shadowDistance`: a single map's half width, and how far its middle is ahead of the player. */
const REACH = 0.65;
const LEAD = 0.35;
/** Cascades reach further as the camera backs off, in steps of this many metres, as each change moves their texels. */
const ZOOM_STEP = 20;

interface Sun {
  readonly light: DirectionalLight | SunLight;
  follow(frame: Frame): void;
}

/** The sun, with shadows that follow the camera as the tier in force allows. */
export function createSun(environment: Required<EnvironmentConfig>, daylight: Daylight): Layer {
  const object = new Group();
  const { toSun } = daylight;
  let profile: GraphicsProfile | undefined;
  let sun: Sun | undefined;

  function build({ graphics, camera }: Frame): Sun {
    const castShadow = environment.shadows && graphics.shadowMapSize > 0;
    // Nothing is larger for being near an orthographic camera, so one map serves it best.
    const hasCascades = castShadow && graphics.cascades > 1 && camera instanceof PerspectiveCamera;
    const built = hasCascades ? cascadedSun(graphics) : singleMapSun(toSun, graphics);
    const { light } = built;
    Object.assign(light, { name: "sun", castShadow });
    light.shadow.mapSize.setScalar(graphics.shadowMapSize);
    light.shadow.radius = 1.5;
    return built;
  }

  return {
    object,
    update(frame) {
      if (!sun || profile !== frame.graphics) {
        sun?.light.removeFromParent().dispose();
        profile = frame.graphics;
        sun = build(frame);
        object.add(sun.light);
      }
      sun.light.color.copy(daylight.sunColor);
      sun.light.intensity = daylight.sunIntensity;
      sun.light.position.copy(toSun);
      if (sun.light.castShadow) sun.follow(frame);
    },
    dispose: () => sun?.light.dispose(),
  };
}

/** Three fits and snaps the cascades, and its own shaders read them, so no material is patched. */
function cascadedSun({ shadowDistance, shadowMapSize }: GraphicsProfile): Sun {
  const light = new SunLight();
  return {
    light,
    follow(frame) {
      const far = shadowDistance + ZOOM_STEP * Math.floor(viewCentre(frame, middle) / ZOOM_STEP);
      light.shadow.camera.far = far;
      light.shadow.normalBias = (1.2 * far) / shadowMapSize;
      light.shadow.bias = -0.6 / shadowMapSize;
    },
  };
}

function singleMapSun(toSun: Vector3, { shadowDistance, shadowMapSize }: GraphicsProfile): Sun {
  const light = new DirectionalLight();
  const reach = REACH * shadowDistance;
  const texel = (2 * reach) / shadowMapSize;
  const height = Math.max(120, 2 * reach);
  Object.assign(light.shadow, { bias: -0.0003, normalBias: texel });
  Object.assign(light.shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 2 * height });
  return {
    light,
    follow(frame) {
      fromSunSpace.setFromRotationMatrix(facing.lookAt(toSun, ORIGIN, light.up));
      toSunSpace.copy(fromSunSpace).invert();
      viewCentre(frame, middle);
      middle.addScaledVector(frame.camera.getWorldDirection(ahead).setY(0), LEAD * shadowDistance);
      // Moving by whole texels keeps the edges of shadows from crawling.
      middle.applyQuaternion(toSunSpace).divideScalar(texel).round().multiplyScalar(texel);
      light.target.position.copy(middle.applyQuaternion(fromSunSpace));
      light.target.updateMatrixWorld();
      light.position.copy(middle).addScaledVector(toSun, height);
    },
  };
}

const ORIGIN = new Vector3();
const facing = new Matrix4();
const fromSunSpace = new Quaternion();
const toSunSpace = new Quaternion();
const middle = new Vector3();
const ahead = new Vector3();
