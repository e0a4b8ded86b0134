import { Vector3 } from "three";
import type { Frame } from "../render/layer.js";

const forward = new Vector3();

/** Writes the point that the camera looks at, as far off as the player is, and gives that distance in metres. */
export function viewCentre({ camera, focus }: Frame, out: Vector3): number {
  camera.getWorldDirection(forward);
  const depth = Math.max(0, out.subVectors(focus, camera.position).dot(forward));
  out.copy(camera.position).addScaledVector(forward, depth);
  return depth;
}
