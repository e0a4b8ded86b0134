import { Color, DoubleSide, Matrix3, ShaderMaterial, type Texture } from "three";
import type { EnvironmentConfig } from "../render/environmentConfig.js";
import type { Daylight } from "./daylight.js";
import type { ImageSource } from "./environmentSource.js";

/** Fills the screen with a plane, and gives the ray through each pixel. */
export const SKY_VERTEX = /* glsl */ `
varying vec3 vRay;
void main() {
  // The rays of an orthographic camera all meet one point of the sky, so it is given a lens of its own.
  vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  if (isOrthographic) focal *= 2.0 / focal.y;
  vRay = vec3(position.xy / focal, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
#include <common>
varying vec3 vRay;
uniform vec3 skyColor, horizonColor, sunColor, toSun;
uniform float gradientExponent, cloudiness, haze, intensity, stars;
uniform mat3 turn;
#ifdef CUBE
  uniform samplerCube image;
#else
  uniform sampler2D image;
#endif

float hash(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0.0, 1.0, fract(p)), step = vec2(1.0, 0.0);
  return mix(mix(hash(cell), hash(cell + step), t.x), mix(hash(cell + step.yx), hash(cell + 1.0), t.x), t.y);
}

vec3 gradient(vec3 ray) {
  if (ray.y <= 0.0) return horizonColor;
  vec3 color = mix(horizonColor, skyColor, pow(smoothstep(0.0, 0.5, ray.y), gradientExponent));
  float aboveFog = smoothstep(0.0, 0.12, ray.y);
  if (stars > 0.0) {
    vec2 p = ray.xz / (ray.y + 1.0) * 90.0 + 200.0;
    color += stars * aboveFog * smoothstep(0.96, 1.0, hash(floor(p))) * (1.0 - smoothstep(0.0, 0.2, length(fract(p) - 0.5)));
  }
  if (cloudiness > 0.0) {
    vec2 p = ray.xz / (ray.y + 0.18) * 1.6 + 40.0;
    float cloud = 0.56 * noise(p) + 0.27 * noise(p * 2.3) + 0.12 * noise(p * 5.1) + 0.05 * noise(p * 11.7);
    vec3 cloudColor = 1.1 * mix(horizonColor, vec3(max3(horizonColor)), 0.6);
    color = mix(color, cloudColor, smoothstep(0.5, 0.68, cloud) * sqrt(cloudiness) * aboveFog);
  }
  float angle = distance(ray, toSun);
  float sun = 6.0 * (1.0 - smoothstep(0.022, 0.026, angle)) + 0.35 * exp(-18.0 * angle) + 0.06 * exp(-3.0 * angle);
  return color + sunColor * sun * aboveFog;
}

void main() {
  vec3 ray = normalize(vRay);
  #if defined(CUBE) || defined(PANORAMA)
    vec3 turned = turn * ray;
    #ifdef CUBE
      vec3 color = texture(image, vec3(-turned.x, turned.yz)).rgb;
    #else
      vec3 color = texture(image, equirectUv(turned)).rgb;
    #endif
    // More than a half float holds would turn to infinity, which bloom spreads over the screen.
    color = mix(min(color * intensity, 1e4), horizonColor, haze * (1.0 - smoothstep(0.0, 0.1, ray.y)));
  #else
    vec3 color = gradient(ray);
  #endif
  gl_FragColor = vec4(color, 1.0);
  #include <colorspace_fragment>
}`;

/** Paints the gradient, with its sun and clouds, on a plane that fills the screen. It meets the fog at the horizon. */
export function skyMaterial(environment: Required<EnvironmentConfig>, daylight: Daylight): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: SKY_VERTEX,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    depthTest: false,
    depthWrite: false,
    uniforms: {
      skyColor: { value: daylight.skyColor },
      horizonColor: { value: daylight.horizonColor },
      sunColor: { value: new Color(environment.sunColor).multiplyScalar(environment.sunIntensity) },
      toSun: { value: daylight.toSun },
      stars: { value: 0 },
      gradientExponent: { value: environment.gradientExponent },
      cloudiness: { value: daylight.sky?.volumetricClouds ? 0 : environment.cloudiness },
      haze: { value: environment.fog === "none" ? 0 : 1 },
      image: { value: null },
      intensity: { value: 1 },
      turn: { value: new Matrix3() },
    },
  });
}

/** Has a `skyMaterial` paint a picture in place of the gradient. */
export function showSkyImage(material: ShaderMaterial, image: Texture, source: ImageSource): void {
  const { kind, intensity = 1, rotation = 0 } = source;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  material.defines = kind === "cube" ? { CUBE: "" } : { PANORAMA: "" };
  material.uniforms.image.value = image;
  material.uniforms.intensity.value = intensity;
  material.uniforms.turn.value = new Matrix3(cos, 0, -sin, 0, 1, 0, sin, 0, cos);
  material.needsUpdate = true;
}
