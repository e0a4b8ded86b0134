import {
  type Box3,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedMesh,
  type Material,
  type Matrix4,
  type Object3D,
  Sphere,
} from "three";
import type { Model } from "./model.js";
import { modelGeometry } from "./modelGeometry.js";

/** All that is drawn of one kind, in one call. It is filled anew for each frame, and grows as it must. */
export class InstanceBatch {
  /** Metres from the model's origin to its top. */
  readonly height: number;
  /** The radius about the model's origin that holds all of it. */
  readonly radius: number;
  private readonly geometry: BufferGeometry;
  private mesh: InstancedMesh;

  constructor(
    private readonly kind: string,
    readonly model: Model,
    private readonly material: Material,
    private readonly parent: Object3D,
  ) {
    this.geometry = modelGeometry(model);
    const box = this.geometry.boundingBox as Box3;
    const { center, radius } = box.getBoundingSphere(new Sphere());
    this.height = box.max.y;
    this.radius = center.length() + radius;
    this.mesh = this.createMesh(16);
  }

  begin(): void {
    this.mesh.count = 0;
  }

  add(matrix: Matrix4): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    this.mesh.setMatrixAt(this.mesh.count++, matrix);
  }

  end(): void {
    const { instanceMatrix, count } = this.mesh;
    this.mesh.visible = count > 0;
    instanceMatrix.clearUpdateRanges();
    instanceMatrix.addUpdateRange(0, 16 * count);
    instanceMatrix.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.removeFromParent().dispose();
    this.geometry.dispose();
  }

  private grow(): void {
    const full = this.mesh;
    this.mesh = this.createMesh(2 * full.count);
    this.mesh.instanceMatrix.array.set(full.instanceMatrix.array);
    this.mesh.count = full.count;
    full.removeFromParent().dispose();
  }

  private createMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, this.material, capacity);
    mesh.name = this.kind;
    mesh.count = 0;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.castShadow = this.model.castShadow ?? true;
    mesh.receiveShadow = true;
    // Instances are culled one by one before they are added.
    mesh.frustumCulled = false;
    this.parent.add(mesh);
    return mesh;
  }
}
