import type { Vec3 } from "@jgengine/core";
import type { ModelPart } from "@jgengine/shell";

export function part(shape: ModelPart["shape"], color: string, size: Vec3, position: Vec3, rotation?: Vec3): ModelPart {
  return { shape, color, size, position, rotation };
}

export function glowing(plain: ModelPart): ModelPart {
  return { ...plain, glow: true };
}

/** A part, and its mirror image. */
export function pair(left: ModelPart): ModelPart[] {
  const [[x, y, z], [pitch, yaw, roll]] = [left.position ?? [0, 0, 0], left.rotation ?? [0, 0, 0]];
  return [left, { ...left, position: [-x, y, z], rotation: [pitch, -yaw, -roll] }];
}
