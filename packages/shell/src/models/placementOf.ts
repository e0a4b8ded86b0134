import { type Box3, Matrix4, Vector3 } from "three";
import type { ModelStyle } from "../render/model.js";

/** The matrix of a model's scale or target height, turn and offset. `bounds` are the model's own. */
export function placementOf(style: ModelStyle, bounds: Box3): Matrix4 {
  const { targetHeight, rotationY = 0, offset = [0, 0, 0] } = style;
  const height = bounds.max.y - bounds.min.y;
  // What is flat has no height to bring to a target.
  const fit = targetHeight !== undefined && height > 1e-9 ? targetHeight / height : 1;
  const { scale = fit } = style;
  const lift = targetHeight === undefined ? 0 : -bounds.min.y * fit;
  return new Matrix4()
    .makeRotationY(rotationY)
    .scale(typeof scale === "number" ? new Vector3().setScalar(scale) : new Vector3(...scale))
    .setPosition(offset[0], offset[1] + lift, offset[2]);
}
