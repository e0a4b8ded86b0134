import { seededRng } from "@jgengine/core/authoring";
import type { SkyEnvironmentDescriptor } from "@jgengine/core/world/features";
import {
  Color,
  CustomBlending,
  Data3DTexture,
  DoubleSide,
  LinearFilter,
  Mesh,
  OneFactor,
  PlaneGeometry,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
} from "three";
import { SKY_VERTEX } from "../../look/skyMaterial.js";
import type { WorldLayerFactory } from "../worldLayers.js";

/** Samples along each ray. */
const STEPS = { low: 18, medium: 28, high: 40 };
const TEXELS = 32;

/** Lengths are in clouds' widths. The noise repeats after `TEXELS` of them. */
const FRAGMENT = /* glsl */ `
varying vec3 vRay;
uniform highp sampler3D noiseMap;
uniform vec3 skyColor, horizonColor, sunlight, toSun;
uniform vec2 shift;
uniform float base, thickness, cover;
uniform int steps;

float noise(vec3 p) {
  return textureLod(noiseMap, (floor(p) + smoothstep(0.0, 1.0, fract(p)) + 0.5) / ${TEXELS}.0, 0.0).r;
}

float densityAt(vec3 p) {
  float up = (p.y - base) / thickness;
  float shape = 0.58 * noise(p) + 0.28 * noise(p * 3.0) + 0.14 * noise(p * 8.0);
  return smoothstep(0.0, 0.1, shape - mix(0.72, 0.2, cover) - 0.25 * up * up) * smoothstep(0.0, 0.1, up);
}

void main() {
  vec3 ray = normalize(vRay);
  if (ray.y < 0.03) discard;
  float stride = thickness / float(steps) / ray.y;
  float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  vec3 p = vec3(shift.x, 0.0, shift.y) + ray * (base / ray.y + stride * dither);
  vec3 shade = 0.55 * mix(horizonColor, skyColor, 0.35), color = vec3(0.0);
  float clear = 1.0;
  for (int i = 0; i < steps && clear > 0.03; i++, p += ray * stride) {
    float density = densityAt(p);
    if (density == 0.0) continue;
    float lit = exp(-1.6 * densityAt(p + toSun * 0.3 * thickness));
    float hidden = clear * (1.0 - exp(-9.0 * density * stride));
    color += hidden * (shade + sunlight * lit);
    clear -= hidden;
  }
  if (clear == 1.0) discard;
  color = mix(horizonColor, color / (1.0 - clear), smoothstep(0.0, 0.25, ray.y));
  gl_FragColor = vec4(color, (1.0 - clear) * smoothstep(0.03, 0.12, ray.y));
  #include <colorspace_fragment>
}`;

/** Marches rays through a sky's volumetric clouds, just in front of the backdrop and behind all else. */
export const createClouds: WorldLayerFactory<SkyEnvironmentDescriptor> = ([sky], { daylight, now }) => {
  const clouds = sky.volumetricClouds;
  if (!clouds || sky.cloudiness === 0) return { update() {}, dispose() {} };
  const random = seededRng("clouds");
  const texels = Uint8Array.from({ length: TEXELS ** 3 }, () => 256 * random());
  const noiseMap = new Data3DTexture(texels, TEXELS, TEXELS, TEXELS);
  noiseMap.wrapS = noiseMap.wrapT = noiseMap.wrapR = RepeatWrapping;
  Object.assign(noiseMap, { format: RedFormat, magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
  const uniforms = {
    noiseMap: { value: noiseMap },
    skyColor: { value: daylight.skyColor },
    horizonColor: { value: daylight.horizonColor },
    toSun: { value: daylight.toSun },
    sunlight: { value: new Color() },
    shift: { value: new Vector2() },
    base: { value: clouds.height / clouds.scale },
    thickness: { value: clouds.thickness / clouds.scale },
    cover: { value: sky.cloudiness },
    steps: { value: STEPS.low },
  };
  const material = new ShaderMaterial({ vertexShader: SKY_VERTEX, fragmentShader: FRAGMENT, uniforms });
  // It blends without being `transparent`, which would have it drawn after the world.
  Object.assign(material, { blending: CustomBlending, blendSrcAlpha: OneFactor, side: DoubleSide });
  Object.assign(material, { depthTest: false, depthWrite: false });
  const object = new Mesh(new PlaneGeometry(2, 2), material);
  Object.assign(object, { name: "clouds", frustumCulled: false, renderOrder: -1e6 + 1, raycast() {} });
  return {
    object,
    update({ camera: { position }, graphics }) {
      const [x, z] = [position.x - clouds.speed * now(), position.z];
      uniforms.shift.value.set((x / clouds.scale) % TEXELS, (z / clouds.scale) % TEXELS);
      uniforms.sunlight.value.copy(daylight.sunColor).multiplyScalar(0.3 * daylight.sunIntensity * daylight.ambient);
      uniforms.steps.value = STEPS[graphics.tier];
    },
    dispose() {
      for (const resource of [object.geometry, material, noiseMap]) resource.dispose();
    },
  };
};
