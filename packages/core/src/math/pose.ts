import { anglesOf, lerpQuat, quatFromAngles } from "./quat.js";
import { lerp, lerpAngle } from "./scalar.js";

/** Where an entity stands, and the way that it faces. Only those who need its tilt keep the last two. */
export type Pose = [x: number, y: number, z: number, rotationY: number, rotationX?: number, rotationZ?: number];

/** Writes the pose at fraction `t` of the way from one to another into `out`, which may be either, and gives it. */
export function lerpPose(from: Readonly<Pose>, to: Readonly<Pose>, t: number, out: Pose): Pose {
  out[0] = lerp(from[0], to[0], t);
  out[1] = lerp(from[1], to[1], t);
  out[2] = lerp(from[2], to[2], t);
  if (out.length > 4 && (from[4] || from[5] || to[4] || to[5])) {
    // Angles jump as a tumbling body's nose passes straight up, so they cannot be blended one by one.
    [out[4], out[3], out[5]] = anglesOf(lerpQuat(turnOf(from), turnOf(to), t));
    return out;
  }
  out[3] = lerpAngle(from[3], to[3], t);
  if (out.length > 4) out[4] = out[5] = 0;
  return out;
}

const turnOf = (pose: Readonly<Pose>) => quatFromAngles(pose[4] ?? 0, pose[3], pose[5] ?? 0);

/** The metres between two poses. */
export function poseDistance(a: Readonly<Pose>, b: Readonly<Pose>): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}
