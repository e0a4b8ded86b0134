import { lerp, lerpAngle } from "../../math/scalar.js";
import { atan2, cos, sin } from "../../math/trig.js";
import { addScaled, lerpPoint, subtract, type Vec3 } from "../../math/vec3.js";

/** Where a camera is and what it takes in. */
export interface CameraPose {
  readonly position: Vec3;
  /** Radians. A yaw of 0 faces +Z, a positive pitch looks up, and a positive roll leans left. */
  readonly yaw: number;
  readonly pitch: number;
  readonly roll: number;
  /** The vertical field of view in degrees. */
  readonly fov: number;
  /** The metres that the view spans from top to bottom at its target. It is the size of an orthographic view. */
  readonly viewHeight: number;
  /** The place that it is about, where shadows and labels should be. */
  readonly focus: Vec3;
}

/** The metres that a field of view spans at a distance. */
export function spanAt(distance: number, fov: number): number {
  const half = (fov * Math.PI) / 360;
  return (2 * distance * sin(half)) / cos(half);
}

/** The unit vector that a camera looks along. */
export function forwardOf(yaw: number, pitch: number): Vec3 {
  return [sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)];
}

/** The unit vectors to the right of a view and up it. */
export function screenAxes(yaw: number, pitch: number): [right: Vec3, up: Vec3] {
  return [[-cos(yaw), 0, sin(yaw)], forwardOf(yaw, pitch + Math.PI / 2)];
}

/** Moves a point across a view by metres. */
export function slide(point: Vec3, yaw: number, pitch: number, right: number, up: number): Vec3 {
  const axes = screenAxes(yaw, pitch);
  return addScaled(addScaled(point, axes[0], right), axes[1], up);
}

/** A level pose that looks at a point. */
export function lookingAt(position: Vec3, target: Vec3, fov: number, focus: Vec3): CameraPose {
  const [x, y, z] = subtract(target, position);
  const viewHeight = spanAt(Math.sqrt(x * x + y * y + z * z), fov);
  return { position, yaw: atan2(x, z), pitch: atan2(y, Math.sqrt(x * x + z * z)), roll: 0, fov, viewHeight, focus };
}

export function blendPoses(from: CameraPose, to: CameraPose, t: number): CameraPose {
  return {
    position: lerpPoint(from.position, to.position, t),
    yaw: lerpAngle(from.yaw, to.yaw, t),
    pitch: lerp(from.pitch, to.pitch, t),
    roll: lerp(from.roll, to.roll, t),
    fov: lerp(from.fov, to.fov, t),
    viewHeight: lerp(from.viewHeight, to.viewHeight, t),
    focus: lerpPoint(from.focus, to.focus, t),
  };
}
