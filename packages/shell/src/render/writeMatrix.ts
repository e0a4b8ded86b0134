import type { RenderTransform } from "@jgengine/core";
import type { InstanceMotion } from "./instanceMotion.js";

/** Where a thing is, how large it is, and its flourishes. */
export interface Posed {
  readonly pose: RenderTransform;
  readonly size: number;
  readonly motion?: Pick<InstanceMotion, "lift" | "roll" | "scale">;
}

/** Writes a thing's matrix by columns, at an index of an array whose other cells there are zero. */
export function writeMatrix({ pose, size, motion }: Posed, out: Float32Array, at: number): void {
  const pitch = pose[4];
  const roll = motion ? pose[5] + motion.roll : pose[5];
  const scale = motion ? size * motion.scale : size;
  // Math.sin and Math.cos were a third of a crowd's frame. These series, of half the yaw, are as exact as a 32-bit float.
  const half = Math.PI * (pose[3] * TURNS_PER_RADIAN - Math.floor(pose[3] * TURNS_PER_RADIAN + 0.5));
  const x = half * half;
  const sin =
    half *
    (1 +
      x *
        (-1 / 6 +
          x * (1 / 120 + x * (-1 / 5040 + x * (1 / 362_880 + x * (-1 / 39_916_800 + x * (1 / 6_227_020_800)))))));
  const cos =
    1 + x * (-1 / 2 + x * (1 / 24 + x * (-1 / 720 + x * (1 / 40_320 + x * (-1 / 3_628_800 + x * (1 / 479_001_600))))));
  const cosY = scale * (1 - 2 * sin * sin);
  const sinY = scale * 2 * sin * cos;
  const cosX = pitch === 0 ? 1 : Math.cos(pitch);
  const sinX = pitch === 0 ? 0 : Math.sin(pitch);
  const cosZ = roll === 0 ? 1 : Math.cos(roll);
  const sinZ = roll === 0 ? 0 : Math.sin(roll);
  out[at] = cosY * cosZ + sinY * sinX * sinZ;
  out[at + 1] = scale * cosX * sinZ;
  out[at + 2] = cosY * sinX * sinZ - sinY * cosZ;
  out[at + 4] = sinY * sinX * cosZ - cosY * sinZ;
  out[at + 5] = scale * cosX * cosZ;
  out[at + 6] = sinY * sinZ + cosY * sinX * cosZ;
  out[at + 8] = sinY * cosX;
  out[at + 9] = -scale * sinX;
  out[at + 10] = cosY * cosX;
  out[at + 12] = pose[0];
  out[at + 13] = motion ? pose[1] + motion.lift : pose[1];
  out[at + 14] = pose[2];
  out[at + 15] = 1;
}

const TURNS_PER_RADIAN = 1 / (2 * Math.PI);
