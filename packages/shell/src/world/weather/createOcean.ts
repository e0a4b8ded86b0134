import type { OceanEnvironmentDescriptor } from "@jgengine/core/world/features";
import { BufferAttribute, DoubleSide, MathUtils, Mesh, MeshPhongMaterial, PlaneGeometry, Vector4 } from "three";
import { patchShader } from "../../models/patchShader.js";
import { eachPart } from "../eachPart.js";

/** Cells from the middle of the sheet to its edge: even ones near the player, then ones that grow. */
const [EVEN, GROWING] = [28, 24];
const CELLS_PER_WAVE = 40;

/** Each wave is its amplitude, its radians per metre along X and Z, and its phase at the sheet's origin. */
const SHARED = "uniform vec4 waves[4];\nvarying vec2 vPlace;\n";
const LIFT = /* glsl */ `
vPlace = position.xz;
for (int i = 0; i < 4; i++) {
  // A wave that the cells here are too wide for is left to the shading.
  float fits = 1.0 - smoothstep(0.9, 2.0, cell * length(waves[i].yz));
  transformed.y += fits * waves[i].x * sin(dot(waves[i].yz, vPlace) + waves[i].w);
}`;
const TILT = /* glsl */ `
vec2 slope = vec2(0.0);
float lift = 0.0;
for (int i = 0; i < 4; i++) {
  float phase = dot(waves[i].yz, vPlace) + waves[i].w;
  // Finer ripples ride on each wave, and are bent by those before. Both fade before they are finer than a pixel.
  float ripple = 5.0 * phase + 3.0 * lift / max(waves[0].x, 1e-4);
  slope += waves[i].x * waves[i].yz * (cos(phase) / (1.0 + fwidth(phase)) + 0.7 * cos(ripple) / (1.0 + 2.0 * fwidth(ripple)));
  lift += waves[i].x * sin(phase);
}
normal = normalize(mat3(viewMatrix) * vec3(-slope.x, 1.0, -slope.y));
float glance = pow(1.0 - min(abs(dot(normal, isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition))), 1.0), 4.0);
diffuseColor.rgb *= 1.0 + 0.1 * lift / max(waves[0].x, 1e-4);
diffuseColor.a = mix(diffuseColor.a, 1.0, glance);`;
const REFLECT = "#ifdef USE_FOG\ngl_FragColor.rgb = mix(gl_FragColor.rgb, fogColor, 0.6 * glance);\n#endif\n";

/** A sheet that follows the player. Phases are worked out at its origin, so waves stay exact far out and late in a game. */
export const createOcean = eachPart<OceanEnvironmentDescriptor>((ocean, { playable, now }) => {
  const cell = ocean.waveScale / CELLS_PER_WAVE;
  const offsets = sheetOffsets(cell, 2 * playable.presentation.environment.fogFar);
  const count = offsets.length;
  const geometry = new PlaneGeometry(1, 1, count - 1, count - 1).rotateX(-Math.PI / 2);
  const widths = offsets.map((offset, at) => Math.abs(offset - offsets[at + (offset > 0 ? -1 : 1)]));
  const cells = widths.flatMap((depth) => widths.map((width) => Math.max(width, depth)));
  geometry.setAttribute("cell", new BufferAttribute(new Float32Array(cells), 1));
  const waves = ocean.waves.map(({ amplitude, alongX, alongZ }) => new Vector4(amplitude, alongX, alongZ, 0));
  const material = new MeshPhongMaterial({ color: ocean.color, specular: "#555", shininess: 220, opacity: 0.82 });
  Object.assign(material, { transparent: true, side: DoubleSide, forceSinglePass: true });
  patchShader(material, "ocean", (shader) => {
    shader.uniforms.waves = { value: waves };
    shader.vertexShader = `attribute float cell;\n${SHARED}${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&${LIFT}`,
    );
    shader.fragmentShader = (SHARED + shader.fragmentShader)
      .replace("#include <normal_fragment_maps>", `$&${TILT}`)
      .replace("#include <fog_fragment>", `${REFLECT}$&`);
  });
  const object = new Mesh(geometry, material);
  Object.assign(object, { name: "ocean", frustumCulled: false, receiveShadow: true, renderOrder: -1, raycast() {} });
  const [minX, minZ, maxX, maxZ] = ocean.edges ?? [-Infinity, -Infinity, Infinity, Infinity];
  let isLaid = false;

  function layAt(x: number, z: number): void {
    object.position.set(x, 0, z);
    // An endless level sheet is the same everywhere.
    if (isLaid && !ocean.edges && !ocean.levelAt) return;
    const { position } = geometry.attributes;
    for (let at = 0; at < count * count; at++) {
      const pointX = MathUtils.clamp(x + offsets[at % count], minX, maxX);
      const pointZ = MathUtils.clamp(z + offsets[Math.floor(at / count)], minZ, maxZ);
      position.setXYZ(at, pointX - x, ocean.levelAt?.(pointX, pointZ) ?? ocean.level, pointZ - z);
    }
    position.needsUpdate = isLaid = true;
  }

  return {
    object,
    update({ focus }) {
      const stride = 4 * cell;
      const [x, z] = [Math.round(focus.x / stride) * stride, Math.round(focus.z / stride) * stride];
      if (!isLaid || x !== object.position.x || z !== object.position.z) layAt(x, z);
      for (const [at, { alongX, alongZ, rate }] of ocean.waves.entries()) {
        waves[at].w = (alongX * x + alongZ * z - rate * now()) % (2 * Math.PI);
      }
    },
    dispose() {
      geometry.dispose();
      material.dispose();
    },
  };
});

/** Where the sheet's lines lie along one axis, out to at least `reach` on each side. */
function sheetOffsets(cell: number, reach: number): number[] {
  const growth = Math.max(1 + 1 / EVEN, (reach / (EVEN * cell)) ** (1 / GROWING));
  return Array.from({ length: 2 * (EVEN + GROWING) + 1 }, (_, at) => {
    const steps = Math.abs(at - EVEN - GROWING);
    return Math.sign(at - EVEN - GROWING) * cell * (steps <= EVEN ? steps : EVEN * growth ** (steps - EVEN));
  });
}
