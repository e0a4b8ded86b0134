// Each quad is 15 numbers of one buffer: its origin in the world (3); its left, bottom, right and top in metres along the
// mesh's two axes (4); its frame in texels (4); its tint (3); and whether the frame is rotated (1). A mirrored quad has
// its left beyond its right.

import type { SpriteFrame } from "@jgengine/core/sprites";
import {
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector3,
} from "three";
import type { Sheet } from "./loadSheet.js";

const STRIDE = 15;
const FIELDS = [
  ["origin", 3, 0],
  ["edges", 4, 3],
  ["frame", 4, 7],
  ["style", 4, 11],
] as const;

const vertexShader = `
  uniform vec3 right, up;
  attribute vec3 origin;
  attribute vec4 edges, frame, style;
  varying vec2 texel;
  flat varying vec4 limits;
  flat varying vec3 tint;
  #include <fog_pars_vertex>
  void main() {
    vec2 corner = mix(edges.xy, edges.zw, position.xy);
    vec4 mvPosition = modelViewMatrix * vec4(origin + right * corner.x + up * corner.y, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    bool isRotated = style.w > 0.5;
    vec2 size = isRotated ? frame.wz : frame.zw;
    texel = frame.xy + size * (isRotated ? position.yx : vec2(position.x, 1.0 - position.y));
    limits = vec4(frame.xy + 0.5, frame.xy + size - 0.5);
    tint = style.rgb;
    #include <fog_vertex>
  }`;

// Samples stay half a texel inside the frame, so no filter reaches its neighbours.
const fragmentShader = `
  uniform sampler2D map;
  uniform vec2 imageSize;
  uniform float cutoff;
  varying vec2 texel;
  flat varying vec4 limits;
  flat varying vec3 tint;
  #include <fog_pars_fragment>
  void main() {
    vec4 color = texture2D(map, clamp(texel, limits.xy, limits.zw) / imageSize);
    if (color.a < cutoff) discard;
    gl_FragColor = vec4(color.rgb * tint, cutoff < 0.5 ? color.a : 1.0);
    #include <colorspace_fragment>
    #include <fog_fragment>
  }`;

/** Where a frame's untrimmed picture goes: its bottom left from the origin, and the metres in one of its pixels. */
export interface Placing {
  left: number;
  bottom: number;
  /** Negative mirrors it, and `left` is then its right. */
  scaleX: number;
  scaleY: number;
}

/** Frames of one sheet, drawn in one call. It owns the sheet's texture. */
export class QuadMesh {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly right = new Vector3(1, 0, 0);
  readonly up = new Vector3(0, 1, 0);
  private buffer = new InstancedInterleavedBuffer(new Float32Array(0), STRIDE);

  constructor(
    name: string,
    private readonly sheet: Sheet,
    translucent = false,
  ) {
    const own = {
      map: sheet.texture,
      imageSize: sheet.size,
      cutoff: translucent ? 0.004 : 0.5,
      right: this.right,
      up: this.up,
    };
    const uniforms = UniformsUtils.clone(UniformsLib.fog) as ShaderMaterial["uniforms"];
    for (const [key, value] of Object.entries(own)) uniforms[key] = { value };
    const blending = { transparent: translucent, depthWrite: !translucent, side: DoubleSide, forceSinglePass: true };
    const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, fog: true, ...blending });
    this.mesh = Object.assign(new Mesh(new InstancedBufferGeometry(), material), {
      name,
      frustumCulled: false,
      visible: false,
    });
  }

  /** Starts again with `count` quads, each of which must then be `set`. */
  begin(count: number): void {
    if (count > this.buffer.count) this.grow(Math.max(count, 2 * this.buffer.count));
    this.mesh.geometry.instanceCount = count;
    this.mesh.visible = count > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, STRIDE * count);
    this.buffer.needsUpdate = true;
  }

  set(
    index: number,
    origin: Vector3,
    frame: SpriteFrame,
    { left, bottom, scaleX, scaleY }: Placing,
    tint: Color,
  ): void {
    const out = this.buffer.array;
    const at = STRIDE * index;
    const top = bottom + scaleY * (frame.sourceSize[1] - frame.offset[1]);
    origin.toArray(out, at);
    out[at + 3] = left + scaleX * frame.offset[0];
    out[at + 4] = top - scaleY * frame.h;
    out[at + 5] = left + scaleX * (frame.offset[0] + frame.w);
    out[at + 6] = top;
    out[at + 7] = frame.x;
    out[at + 8] = frame.y;
    out[at + 9] = frame.w;
    out[at + 10] = frame.h;
    tint.toArray(out, at + 11);
    out[at + 14] = frame.rotated ? 1 : 0;
  }

  dispose(): void {
    for (const resource of [this.mesh.geometry, this.mesh.material, this.sheet.texture]) resource.dispose();
  }

  private grow(capacity: number): void {
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(STRIDE * capacity), STRIDE).setUsage(
      DynamicDrawUsage,
    );
    const geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 0, 2, 3]);
    geometry.setAttribute("position", new Float32BufferAttribute([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], 3));
    for (const [name, size, offset] of FIELDS)
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }
}

/** Moves a point along an axis to the nearest of `perMetre` steps in a metre. With 0 it stays. */
export function snapAlong(point: Vector3, axis: Vector3, perMetre: number): void {
  const metres = point.dot(axis);
  if (perMetre > 0) point.addScaledVector(axis, Math.round(metres * perMetre) / perMetre - metres);
}
