import type { VisibilityDefaults } from "@jgengine/core/runtime/visibility";
import { type Camera, Frustum, Matrix4, Vector3 } from "three";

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

  /** Whether to draw a thing that lies within `radius` of a point, and whose shadow lies within `reach`. */
  sees(x: number, y: number, z: number, radius: number, reach: number, settings: VisibilityDefaults): boolean {
    const { planes, eye } = this;
    const { minDistance, margin } = settings;
    const squared = (x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2;
    const farthest = settings.maxDistance + radius + margin;
    if (squared > farthest * farthest || squared < minDistance * minDistance) return false;
    if (!settings.culling) return true;
    const least = -reach - margin;
    for (let at = 0; at < 24; at += 4) {
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < least) return false;
    }
    return true;
  }
}
