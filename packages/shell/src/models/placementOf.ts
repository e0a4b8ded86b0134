import {
  type AssetSpace,
  resolveAnchorOffset,
  resolveFacingRotationY,
  toEngineUnits,
} from "@jgengine/core/scene/assetSpace";
import { type Box3, Matrix4, Vector3 } from "three";
import type { ModelStyle } from "../render/model.js";

/** The matrix of a model's space, scale or target height, turn and offset. `own` is its box before them. */
export function placementOf(style: ModelStyle, own: Box3): Matrix4 {
  const correction = correctionOf(style.space ?? {}, own);
  const bounds = own.clone().applyMatrix4(correction);
  const { targetHeight, rotationY = 0, offset = [0, 0, 0] } = style;
  const height = bounds.max.y - bounds.min.y;
  // What is flat has no height to bring to a target.
  const fit = targetHeight !== undefined && height > 1e-9 ? targetHeight / height : 1;
  const { scale = fit } = style;
  const lift = targetHeight === undefined ? 0 : -bounds.min.y * fit;
  return new Matrix4()
    .makeRotationY(rotationY)
    .scale(typeof scale === "number" ? new Vector3().setScalar(scale) : new Vector3(...scale))
    .setPosition(offset[0], offset[1] + lift, offset[2])
    .multiply(correction);
}

function correctionOf(space: AssetSpace, { min, max }: Box3): Matrix4 {
  return new Matrix4()
    .makeRotationY(resolveFacingRotationY(space))
    .scale(new Vector3().setScalar(toEngineUnits(1, space)))
    .setPosition(...resolveAnchorOffset(space, { min: min.toArray(), max: max.toArray() }));
}
