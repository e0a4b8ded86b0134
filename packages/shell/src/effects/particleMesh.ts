import { PARTICLE_STRIDE, type ParticleField } from "@jgengine/core/vfx";
import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
} from "three";
import { effectMaterial } from "./effectMaterial.js";

/** Each particle is a strip that faces the camera, with a round cap at its head and another at its tail. */
const SHADER = {
  varyings: "varying vec2 vSpot; varying vec4 vTint; varying float vGlow;",
  inputs: "attribute vec4 head; attribute vec4 tail; attribute vec4 tint;",
  vertex: `
    vec4 mvPosition = modelViewMatrix * vec4(head.xyz + tail.xyz * position.z, 1.0);
    vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-mvPosition.xyz);
    vec3 across = cross(toEye, mat3(modelViewMatrix) * tail.xyz);
    across = normalize(dot(across, across) > 1e-8 ? across : cross(toEye, vec3(0.0, 1.0, 0.0)));
    mvPosition.xyz += (across * position.x + cross(across, toEye) * position.y) * head.w * 0.5;
    // Drawn a little nearer, a large one does not cut a hard line where it meets the ground.
    mvPosition.xyz += toEye * min(head.w * 0.3, max(-mvPosition.z, 0.0) * 0.1);
    vSpot = position.xy;
    vTint = tint;
    vGlow = tail.w;`,
  fragment: `
    vec3 srgb = vTint.rgb;
    float alpha = vTint.a * (1.0 - smoothstep(0.25, 1.0, length(vSpot)));
    float glow = vGlow;`,
};
/** Four rows of two corners: across, beyond the end, and which end. */
const CORNERS = [-1, -1, 0, 1, -1, 0, -1, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 1, -1, 1, 1, 1, 1, 1];

/** Draws a pool of particles in one call, and in none while it is empty. */
export class ParticleMesh extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly buffer: InstancedInterleavedBuffer;
  private readonly range = { start: 0, count: 0 };

  constructor(private readonly pool: ParticleField["pool"]) {
    super(new InstancedBufferGeometry(), effectMaterial(SHADER));
    this.buffer = new InstancedInterleavedBuffer(pool.drawn, PARTICLE_STRIDE).setUsage(DynamicDrawUsage);
    this.geometry.setAttribute("position", new Float32BufferAttribute(CORNERS, 3));
    this.geometry.setIndex([0, 2, 4].flatMap((i) => [i, i + 1, i + 2, i + 2, i + 1, i + 3]));
    for (const [i, name] of ["head", "tail", "tint"].entries()) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i));
    }
    this.name = "particles";
    this.frustumCulled = false;
    this.renderOrder = 2;
    this.visible = false;
  }

  /** Picking passes through it. */
  override raycast(): void {}

  upload(): void {
    const { buffer, range, pool } = this;
    this.geometry.instanceCount = pool.count;
    this.visible = pool.count > 0;
    if (!this.visible) return;
    range.count = pool.count * PARTICLE_STRIDE;
    buffer.updateRanges[0] = range;
    buffer.needsUpdate = true;
  }

  release(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }
}
