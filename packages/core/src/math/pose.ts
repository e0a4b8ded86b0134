import { lerp, lerpAngle } from "./scalar.js";

/** Where an entity stands, and the way that it faces. */
export type Pose = [x: number, y: number, z: number, rotationY: number];

/** Writes the pose at fraction `t` of the way from one to another into `out`, which may be either, and gives it. */
export function lerpPose(from: Readonly<Pose>, to: Readonly<Pose>, t: number, out: Pose): Pose {
  for (let axis = 0; axis < 3; axis++) out[axis] = lerp(from[axis], to[axis], t);
  out[3] = lerpAngle(from[3], to[3], t);
  return out;
}

/** The metres between two poses. */
export function poseDistance(a: Readonly<Pose>, b: Readonly<Pose>): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}
