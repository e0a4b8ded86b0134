import { checkNumber } from "../../base/checkOptions.js";
import { dot, type Vec3 } from "../../math/vec3.js";
import { screenAxes, slide } from "./cameraPose.js";

/** The edges of an orthographic view, in metres from the camera. */
export interface OrthographicFrustum {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/**
 * The view nearest to `viewHeight` metres in which a pixel of art covers `scale` by `scale` whole pixels of a canvas.
 * The camera is on a corner of the canvas's pixels, even if it has an odd number of them.
 */
export function pixelPerfectFrustum(
  canvas: { readonly width: number; readonly height: number },
  pixelsPerUnit: number,
  viewHeight: number,
): OrthographicFrustum & { readonly scale: number } {
  const { width, height } = canvas;
  const wanted = checkNumber("viewHeight", viewHeight, 1e-6) * checkNumber("pixelsPerUnit", pixelsPerUnit, 1e-6);
  const scale = Math.max(Math.round(height / wanted), 1);
  const metres = 1 / (scale * pixelsPerUnit);
  const left = -Math.floor(width / 2) * metres;
  const bottom = -Math.floor(height / 2) * metres;
  return { left, right: left + width * metres, bottom, top: bottom + height * metres, scale };
}

/** Moves a camera across its view to the nearest whole pixel of art. By default it faces -Z. */
export function snapToPixelGrid(position: Vec3, pixelsPerUnit: number, yaw = Math.PI, pitch = 0): Vec3 {
  checkNumber("pixelsPerUnit", pixelsPerUnit, 1e-6);
  const [right, up] = screenAxes(yaw, pitch).map((axis) => {
    const metres = dot(position, axis);
    return Math.round(metres * pixelsPerUnit) / pixelsPerUnit - metres;
  });
  return slide(position, yaw, pitch, right, up);
}
