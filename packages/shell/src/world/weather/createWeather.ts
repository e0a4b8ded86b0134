import { seededRng } from "@jgengine/core/authoring";
import type { WeatherEnvironmentDescriptor } from "@jgengine/core/world/features";
import {
  BufferAttribute,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { viewCentre } from "../../look/viewCentre.js";
import { patchShader } from "../../models/patchShader.js";
import { eachPart } from "../eachPart.js";

/** Drops or flakes at a density of 1. */
const MOST_DRAWN = { low: 8000, medium: 12_000, high: 16_000 };
/** The metres along each side of the cube in which they are drawn. */
const SIDE = 22;

const VERTEX = /* glsl */ `
attribute vec4 seed;
uniform vec3 shift, heading;
uniform vec4 edges;
uniform vec2 size;
uniform float drift, sway;
varying vec3 vSpot;
`;
const PLACE = /* glsl */ `
vec3 middle = (fract(seed.xyz + shift) - 0.5) * ${SIDE}.0;
float fade = 1.0 - smoothstep(0.4, 0.5, max3(abs(middle)) / ${SIDE}.0);
middle.xz += drift * sin(sway * vec2(2.0, 3.0) + seed.w * vec2(40.0, 71.0));
vec3 eye = (modelViewMatrix * vec4(middle, 1.0)).xyz;
vec3 toEye = (isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-eye)) * mat3(viewMatrix);
vec3 across = normalize(cross(heading, toEye) + 1e-5);
// A flake faces the eye, and a drop lies along its path.
vec3 along = size.x == size.y ? cross(toEye, across) : heading;
bool falls = all(greaterThanEqual(middle.xz, edges.xy)) && all(lessThanEqual(middle.xz, edges.zw));
transformed = middle + (falls ? 0.35 + 0.3 * seed.w : 0.0) * (position.x * size.x * across + position.y * size.y * along);
vSpot = vec3(position.xy, fade * smoothstep(0.5, 2.0, length(eye)));`;
const SHADE = /* glsl */ `
normal = viewMatrix[1].xyz;
diffuseColor.a *= vSpot.z * (1.0 - smoothstep(0.5, 1.0, length(vSpot.xy)));`;

/** Draws rain or snow in one call. The cube follows the camera, and what falls in it keeps its place in the world. */
export const createWeather = eachPart<WeatherEnvironmentDescriptor>((weather, { now }) => {
  const geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
  geometry.setAttribute("position", new BufferAttribute(new Float32Array([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]), 3));
  geometry.setAttribute("normal", new BufferAttribute(new Float32Array([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]), 3));
  const random = seededRng(JSON.stringify(weather));
  const seeds = Float32Array.from({ length: 4 * Math.round(MOST_DRAWN.high * weather.density) }, () => random());
  geometry.setAttribute("seed", new InstancedBufferAttribute(seeds, 4));
  const velocity = new Vector3(weather.wind[0], -weather.speed, weather.wind[1]);
  const uniforms = {
    shift: { value: new Vector3() },
    heading: { value: velocity.clone().normalize() },
    edges: { value: new Vector4(-SIDE, -SIDE, SIDE, SIDE) },
    size: { value: new Vector2(...weather.size) },
    drift: { value: weather.drift },
    sway: { value: 0 },
  };
  const material = new MeshLambertMaterial({ color: weather.color, opacity: weather.opacity, transparent: true });
  Object.assign(material, { depthWrite: false, side: DoubleSide, forceSinglePass: true });
  patchShader(material, "weather", (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = (VERTEX + shader.vertexShader).replace("#include <begin_vertex>", `$&${PLACE}`);
    shader.fragmentShader = `varying vec3 vSpot;\n${shader.fragmentShader}`.replace(
      "#include <normal_fragment_maps>",
      `$&${SHADE}`,
    );
  });
  const object = new Mesh(geometry, material);
  Object.assign(object, { name: weather.kind, frustumCulled: false, raycast() {} });

  return {
    object,
    update(frame) {
      const { camera, graphics } = frame;
      const middle = object.position;
      if (camera instanceof PerspectiveCamera) {
        camera.getWorldDirection(middle);
        middle.multiplyScalar(0.35 * SIDE).add(camera.position);
      } else {
        viewCentre(frame, middle);
      }
      const wrapped = (axis: "x" | "y" | "z"): number =>
        MathUtils.euclideanModulo((velocity[axis] * now() - middle[axis]) / SIDE, 1);
      uniforms.shift.value.set(wrapped("x"), wrapped("y"), wrapped("z"));
      uniforms.sway.value = (0.4 * now()) % (2 * Math.PI);
      const { edges } = weather;
      if (edges) uniforms.edges.value.fromArray(edges.map((edge, at) => edge - (at % 2 ? middle.z : middle.x)));
      geometry.instanceCount = Math.round(MOST_DRAWN[graphics.tier] * weather.density);
    },
    dispose() {
      geometry.dispose();
      material.dispose();
    },
  };
});
