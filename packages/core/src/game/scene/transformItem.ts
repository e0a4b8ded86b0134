import { wrapAngle } from "../../math/scalar.js";
import { cos, sin } from "../../math/trig.js";
import { type Vec3, ZERO } from "../../math/vec3.js";
import type { SceneEntry, SceneItem } from "./sceneItems.js";

/** A scaling and a turn about a pivot, and then a move. */
export interface Transform {
  readonly pivot: Vec3;
  readonly translate?: Vec3;
  readonly rotateY?: number;
  readonly scale?: number;
}

/** Where an item is. For a path that is the mean of its points. */
export function sceneItemPosition(item: SceneItem): Vec3 {
  if ("position" in item) return item.position;
  const mean = (axis: number): number => item.points.reduce((sum, point) => sum + point[axis], 0) / item.points.length;
  return [mean(0), mean(1), mean(2)];
}

/** Rounds a result, to keep the text short, and leaves alone a number that did not change. */
export function tidy(value: number, before?: number, steps = 10_000): number {
  return before !== undefined && Math.abs(value - before) < 1e-9 ? before : Math.round(value * steps) / steps;
}

/** Gives the fields of an item after a transform, unchecked. */
export function transformItem(
  entry: SceneEntry,
  { pivot, translate = ZERO, rotateY = 0, scale = 1 }: Transform,
): object {
  const [c, s] = [cos(rotateY), sin(rotateY)];
  // The height of a grounded item counts from the ground, so the pivot's says nothing about it.
  const base = "grounded" in entry.item ? 0 : pivot[1];
  const move = ([x, y, z]: Vec3): Vec3 => [
    tidy(pivot[0] + scale * (c * (x - pivot[0]) + s * (z - pivot[2])) + translate[0], x),
    tidy(base + scale * (y - base) + translate[1], y),
    tidy(pivot[2] + scale * (c * (z - pivot[2]) - s * (x - pivot[0])) + translate[2], z),
  ];
  const grow = (size: number): number => tidy(size * scale, size);
  if (entry.section === "paths") {
    const { points, width } = entry.item;
    return { ...entry.item, points: points.map(move), width: width && grow(width) };
  }
  const moved = { ...entry.item, position: move(entry.item.position) };
  if (entry.section === "lights") {
    if (!entry.item.direction) return moved;
    const [x, y, z] = entry.item.direction;
    return { ...moved, direction: [tidy(c * x + s * z, x), y, tidy(c * z - s * x, z)] };
  }
  const { rotationY: yaw = 0 } = entry.item;
  const turned = { ...moved, rotationY: rotateY === 0 ? yaw : tidy(wrapAngle(yaw + rotateY), yaw, 1_000_000) };
  if (entry.section === "objects") return { ...turned, scale: grow(entry.item.scale ?? 1) };
  return entry.section === "volumes" ? { ...turned, size: entry.item.size.map(grow) } : turned;
}
