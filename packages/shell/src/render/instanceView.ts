import type { VisibilityDefaults } from "@jgengine/core/runtime/visibility";
import { type Camera, Frustum, Matrix4, Vector3 } from "three";

import type { Posed } from "./writeMatrix.js";

/** What the instances of one model are culled by. */
export interface Culled {
  /** The radius about the model's origin that holds all of it. */
  readonly radius: number;
  /** The radius that holds its shadow too. */
  readonly reach: number;
  readonly visibility: VisibilityDefaults;
}

const frustum = new Frustum();
const matrix = new Matrix4();

/** What the camera sees in this frame, laid out for testing many spheres. */
export class InstanceView {
  /** Six planes, each as its inward normal and its constant. */
  private readonly planes = new Float64Array(24);
  private readonly eye = new Vector3();

  follow(camera: Camera): void {
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const [index, { normal, constant }] of frustum.planes.entries()) {
      normal.toArray(this.planes, 4 * index);
      this.planes[4 * index + 3] = constant;
    }
    this.eye.setFromMatrixPosition(camera.matrixWorld);
  }

  sees({ pose, size, motion }: Posed, { radius, reach, visibility }: Culled): boolean {
    const { planes, eye } = this;
    const { minDistance, margin } = visibility;
    const x = pose[0];
    const y = motion ? pose[1] + motion.lift : pose[1];
    const z = pose[2];
    const dx = x - eye.x;
    const dy = y - eye.y;
    const dz = z - eye.z;
    const squared = dx * dx + dy * dy + dz * dz;
    const farthest = visibility.maxDistance + size * radius + margin;
    if (squared > farthest * farthest || squared < minDistance * minDistance) return false;
    if (!visibility.culling) return true;
    const least = -size * reach - margin;
    for (let at = 0; at < 24; at += 4) {
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < least) return false;
    }
    return true;
  }
}
