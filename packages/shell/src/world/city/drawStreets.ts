// A city's streets are one mesh, painted over the ground in the order of its triangles. It writes no depth, so its own
// layers cannot fight. It is lifted by more than the drawn ground can stray, which is further where that is coarser.

import {
  circuitSurfaces,
  forecourtSurface,
  type ResolvedCity,
  type Surface,
  streetSurfaces,
} from "@jgengine/core/world/city";
import { BufferAttribute, BufferGeometry, Color, Mesh, MeshLambertMaterial } from "three";
import { patchShader } from "../../models/patchShader.js";
import type { Layer } from "../../render/layer.js";

/** In the order that they are painted. */
const COLORS = {
  forecourt: "#b9b0a0",
  road: "#5a5d63",
  pavement: "#b4b2ab",
  kerb: "#dbd8cf",
  markings: "#e4e2d8",
  white: "#f4f4f0",
  black: "#17181b",
  red: "#d8322c",
  arrows: "#f5c426",
};

const LIFT = `
vPlan = position.xz;
float away = length((modelViewMatrix * vec4(position, 1.0)).xyz);
transformed.y += 0.015 + min(away * away * 5e-6, away * 2e-3);`;
/** Patches and grit, which show speed. Grit that is smaller than a pixel fades. */
const NOISE = `
varying vec2 vPlan;
float streetHash(vec2 cell) { vec3 p = fract(cell.xyx * 0.1031); p += dot(p, p.yzx + 33.33); return fract((p.x + p.y) * p.z); }
float streetNoise(vec2 at) {
  vec2 cell = floor(at), share = smoothstep(0.0, 1.0, fract(at)), step = vec2(0.0, 1.0);
  return mix(mix(streetHash(cell), streetHash(cell + step.yx), share.x), mix(streetHash(cell + step), streetHash(cell + 1.0), share.x), share.y) - 0.5;
}
`;
const WEAR = `
float sharp = 1.0 - smoothstep(0.03, 0.15, length(fwidth(vPlan)));
diffuseColor.rgb *= 1.0 + 0.16 * streetNoise(0.22 * vPlan) + 0.14 * sharp * streetNoise(9.0 * vPlan);`;

/** Draws a city's roads, pavements and markings, and its race's paint. */
export function drawStreets({ network, lots, race }: ResolvedCity): Layer {
  const surfaces: Partial<Record<keyof typeof COLORS, Surface>> = {
    forecourt: forecourtSurface(network, lots),
    ...streetSurfaces(network),
    ...(race && circuitSurfaces(network, race)),
  };
  const [x, z] = network.rules.center;
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (const [name, hex] of Object.entries(COLORS)) {
    const { vertices = [], indices: own = [] } = surfaces[name as keyof typeof COLORS] ?? {};
    const { r, g, b } = new Color(hex);
    for (const index of own) indices.push(positions.length / 3 + index);
    for (let at = 0; at < vertices.length; at += 3) {
      positions.push(vertices[at] - x, vertices[at + 1], vertices[at + 2] - z);
      colors.push(r, g, b);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("color", new BufferAttribute(new Float32Array(colors), 3))
    .setIndex(indices);
  geometry.computeVertexNormals();
  const overGround = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -8 };
  const material = new MeshLambertMaterial({ vertexColors: true, ...overGround });
  patchShader(material, "street", (shader) => {
    shader.vertexShader = `varying vec2 vPlan;\n${shader.vertexShader}`.replace("#include <begin_vertex>", `$&${LIFT}`);
    shader.fragmentShader = NOISE + shader.fragmentShader.replace("#include <color_fragment>", `$&${WEAR}`);
  });
  const object = Object.assign(new Mesh(geometry, material), { name: "streets", receiveShadow: true, renderOrder: 1 });
  object.position.set(x, 0, z);
  return {
    object,
    update() {},
    dispose() {
      geometry.dispose();
      material.dispose();
    },
  };
}
