import type { GrassEnvironmentDescriptor } from "@jgengine/core/world/features";
import {
  Color,
  DoubleSide,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  type IUniform,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { patchShader } from "../../models/patchShader.js";

const BLADES = 9;
const GOLDEN_ANGLE = 2.39996;
/** Roots reach this many metres into the ground, which may slope under a tuft. */
const FOOTING = 0.08;
/** Each point of a blade: its share of the width to one side, and of the height. */
const OUTLINE = [
  [-0.5, 0],
  [0.5, 0],
  [-0.38, 0.5],
  [0.38, 0.5],
  [0, 1],
];

/** Each gust's radians per metre along X and Z, and per second. */
export const GUSTS = [
  [0.32, 0.14, 1.7],
  [0.9, -0.7, 3.1],
] as const;

const VERTEX = /* glsl */ `
attribute vec3 root, tuft;
attribute float give;
uniform vec3 focus;
uniform vec2 phases;
uniform float range, colorVariation;
`;
const TURN = /* glsl */ `
mat2 turn = mat2(cos(tuft.x), -sin(tuft.x), sin(tuft.x), cos(tuft.x));
objectNormal.xz = turn * objectNormal.xz;
vColor.rgb *= 1.0 + colorVariation * (2.0 * tuft.z - 1.0);`;
const PLACE = /* glsl */ `
float gust = 0.45 + 0.4 * sin(dot(root.xz, vec2(${GUSTS[0].slice(0, 2)})) + phases.x)
  + 0.15 * sin(dot(root.xz, vec2(${GUSTS[1].slice(0, 2)})) + phases.y + tuft.x);
transformed.xz = turn * transformed.xz + give * gust * vec2(0.92, 0.4);
// Tufts shrink away towards the end of their range, each at its own distance.
float grown = 1.0 - smoothstep(0.45 + 0.3 * tuft.z, 0.75 + 0.25 * tuft.z, distance(root.xz, focus.xz) / range);
transformed = root + transformed * tuft.y * grown;`;

/** One tuft at its greatest height. `give` is the metres that a full gust moves each point. */
export function tuftGeometry(grass: GrassEnvironmentDescriptor): InstancedBufferGeometry {
  const lists = { position: [] as number[], normal: [] as number[], color: [] as number[], give: [] as number[] };
  const colors = grass.colors.map((color) => new Color(color));
  const index: number[] = [];
  for (let blade = 0; blade < BLADES; blade++) {
    const [x, z] = [Math.sin(blade * GOLDEN_ANGLE), Math.cos(blade * GOLDEN_ANGLE)];
    const height = grass.bladeHeight[1] * (1 - 0.35 * ((blade * 0.618) % 1));
    const normal = new Vector3(x, 0, z).lerp(new Vector3(0, 1, 0), grass.normalLift).normalize();
    index.push(...[0, 1, 2, 2, 1, 3, 2, 3, 4].map((at) => blade * OUTLINE.length + at));
    for (const [side, up] of OUTLINE) {
      const out = grass.tuftRadius * Math.sqrt(blade / BLADES) + grass.bladeBend * height * up * up;
      const across = side * grass.bladeWidth;
      const stop = up * (colors.length - 1);
      lists.position.push(x * out + z * across, up ? up * height : -FOOTING, z * out - x * across);
      lists.normal.push(...normal);
      lists.color.push(...new Color().lerpColors(colors[Math.floor(stop)], colors[Math.ceil(stop)], stop % 1));
      lists.give.push(grass.windStrength * height * up * up);
    }
  }
  const geometry = new InstancedBufferGeometry().setIndex(index);
  for (const [name, list] of Object.entries(lists)) {
    geometry.setAttribute(name, new Float32BufferAttribute(list, name === "give" ? 1 : 3));
  }
  return geometry;
}

/** Draws a tuft at each instance's `root`, with the turn, scale and shade in its `tuft`. */
export function tuftMaterial(
  uniforms: Record<"focus" | "phases" | "range" | "colorVariation", IUniform>,
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
  patchShader(material, "grass", (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = (VERTEX + shader.vertexShader)
      .replace("#include <beginnormal_vertex>", `$&${TURN}`)
      .replace("#include <begin_vertex>", `$&${PLACE}`);
    // Both sides of a blade are lit alike.
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <normal_fragment_maps>",
      "$&\nnormal = normalize(vNormal);",
    );
  });
  return material;
}
