import { Color, DirectionalLight, Group, HemisphereLight, Matrix4, Quaternion, Vector3 } from "three";
import type { EnvironmentConfig } from "./environmentConfig.js";
import type { Layer } from "./layer.js";

/** Shadows cover this many metres to each side of a point a little ahead of the player. */
const SHADOW_REACH = 44;
const SHADOW_LEAD = 18;
const SHADOW_TEXELS = 2048;
const TEXEL = (2 * SHADOW_REACH) / SHADOW_TEXELS;
const SUN_DISTANCE = 120;
/** What the ground reflects of the light from the sky. */
const BOUNCE = new Color("#c2ad8c");

/** The light of the sky, and a sun whose shadows follow the player. */
export function createLights(environment: Required<EnvironmentConfig>): Layer {
  const { ambientColor, ambientIntensity, sunColor, sunIntensity, sunDirection, shadows } = environment;
  const ambient = new HemisphereLight(ambientColor, new Color(ambientColor).multiply(BOUNCE), ambientIntensity);
  const sun = new DirectionalLight(sunColor, sunIntensity);
  sun.castShadow = shadows;
  sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
  Object.assign(sun.shadow, { bias: -0.0003, normalBias: TEXEL, radius: 1.5 });
  const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
  Object.assign(sun.shadow.camera, { left: low, right: high, bottom: low, top: high, far: 2 * SUN_DISTANCE });

  const toSun = new Vector3(...sunDirection).setLength(SUN_DISTANCE);
  const fromSunSpace = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(toSun, new Vector3(), sun.up));
  const toSunSpace = fromSunSpace.clone().invert();
  return {
    object: new Group().add(ambient, sun, sun.target),
    update({ camera, focus }) {
      const middle = camera.getWorldDirection(sun.target.position).setY(0).multiplyScalar(SHADOW_LEAD).add(focus);
      // Moving by whole texels keeps the edges of shadows from crawling.
      middle
        .applyQuaternion(toSunSpace)
        .divideScalar(TEXEL)
        .round()
        .multiplyScalar(TEXEL)
        .applyQuaternion(fromSunSpace);
      sun.position.addVectors(middle, toSun);
    },
    dispose: () => sun.dispose(),
  };
}
