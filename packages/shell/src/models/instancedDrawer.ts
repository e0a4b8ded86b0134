import {
  Box3,
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
} from "three";
import type { Drawer, Shown } from "./drawer.js";

/** One draw call of a model, in the model's space. */
export interface Piece {
  readonly geometry: BufferGeometry;
  readonly material: Material;
}

const WHITE = new Color();

/** Draws a rigid model with one call for each piece. It owns the pieces, which share one buffer of matrices. */
export class InstancedDrawer implements Drawer {
  readonly object = new Group();
  readonly bounds = new Box3();
  private meshes: InstancedMesh[] = [];
  private matrices: InstancedBufferAttribute | undefined;
  private tints: InstancedBufferAttribute | null = null;

  constructor(
    private readonly name: string,
    private readonly pieces: readonly Piece[],
    private readonly shadows: { castShadow: boolean; receiveShadow: boolean },
  ) {
    for (const { geometry } of pieces) {
      geometry.computeBoundingBox();
      this.bounds.union(geometry.boundingBox as Box3);
    }
  }

  draw(shown: Shown): void {
    const { count, instances } = shown;
    if (this.matrices?.array !== shown.matrices || shown.hasTints !== (this.tints !== null)) this.rebuild(shown);
    for (const mesh of this.meshes) Object.assign(mesh, { count, visible: count > 0 });
    if (count === 0) return;
    upload(this.matrices as InstancedBufferAttribute, count);
    if (!this.tints) return;
    for (let i = 0; i < count; i++) (instances[i].tint ?? WHITE).toArray(this.tints.array, 3 * i);
    upload(this.tints, count);
  }

  dispose(): void {
    this.removeMeshes();
    for (const { geometry, material } of this.pieces) {
      geometry.dispose();
      material.dispose();
    }
  }

  private rebuild({ matrices, hasTints }: Shown): void {
    this.removeMeshes();
    const instanceMatrix = dynamicAttribute(matrices, 16);
    this.matrices = instanceMatrix;
    this.tints = hasTints ? dynamicAttribute(new Float32Array((3 * matrices.length) / 16), 3) : null;
    // Instances are culled one by one before they get here.
    const settings = {
      ...this.shadows,
      name: this.name,
      frustumCulled: false,
      instanceMatrix,
      instanceColor: this.tints,
    };
    this.meshes = this.pieces.map(({ geometry, material }) =>
      Object.assign(new InstancedMesh(geometry, material, 0), settings),
    );
    this.object.add(...this.meshes);
  }

  private removeMeshes(): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
  }
}

function dynamicAttribute(array: Float32Array, itemSize: number): InstancedBufferAttribute {
  return new InstancedBufferAttribute(array, itemSize).setUsage(DynamicDrawUsage);
}

function upload(attribute: InstancedBufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, attribute.itemSize * count);
  attribute.needsUpdate = true;
}
