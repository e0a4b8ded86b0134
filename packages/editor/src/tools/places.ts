import type { Vec3 } from "@jgengine/core";
import type { SceneEntry } from "@jgengine/core/scene";
import { Vector3 } from "three";
import type { Hit, Pointer, Stage } from "./tool.js";

type Ground = Pick<Stage, "groundHeightAt">;

/** Rounds to a millimetre, so that the document reads well. */
export function tidy(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function tidyPoint({ x, y, z }: Vector3): Vec3 {
  return [tidy(x), tidy(y), tidy(z)];
}

/** The step of snapping, or 0 if there is none. Holding Control turns it the other way. */
export function stepOf({ store }: Stage, kind: "move" | "rotate" | "scale", pointer?: Pointer): number {
  const { snap } = store.get();
  return snap.isOn !== (pointer?.control ?? false) ? snap[kind] : 0;
}

export function snapped(value: number, step: number): number {
  return step > 0 ? Math.round(value / step) * step : value;
}

/** Where something goes that is put down at the pointer: on the grid, and on the ground or on top of a model. */
export function spotAt(stage: Stage, pointer: Pointer): { point: Vector3; isOnGround: boolean } | null {
  const hit = stage.surfaceAt(pointer);
  if (!hit) return null;
  const step = stepOf(stage, "move", pointer);
  const [x, z] = [snapped(hit.point.x, step), snapped(hit.point.z, step)];
  // What is aimed at the side of a wall belongs at its foot, and not in the air.
  const isOnGround = !isOnTop(stage, hit.id, hit.point.y);
  return { point: new Vector3(x, isOnGround ? stage.groundHeightAt(x, z) : hit.point.y, z), isOnGround };
}

function isOnTop(stage: Stage, id: string | undefined, y: number): boolean {
  const box = id === undefined ? null : stage.boxOf(id);
  return box !== null && y > box.bounds.clone().applyMatrix4(box.matrix).max.y - 0.01;
}

/** Where a player can stand for a hit: on top of the model, or else on the ground before it. */
export function footingAt(stage: Stage, { point, id, foreign }: Hit): Vec3 {
  if (isOnTop(stage, id, point.y)) return point.toArray();
  const clearance = id === undefined && foreign === undefined ? 0 : 1;
  const { x, z } = stage.camera.position.clone().sub(point).setY(0).setLength(clearance).add(point);
  return [x, stage.groundHeightAt(x, z), z];
}

/** The fields that put an object or a marker at a spot. On the ground, it follows sculpting. */
export function standingAt({ point, isOnGround }: { point: Vector3; isOnGround: boolean }): {
  position: Vec3;
  grounded?: true;
} {
  return isOnGround ? { position: [tidy(point.x), 0, tidy(point.z)], grounded: true } : { position: tidyPoint(point) };
}

/** A point of a path, lifted out of the ground if it is buried. */
export function pathPointOf(ground: Ground, [x, y, z]: Vec3): Vector3 {
  return new Vector3(x, Math.max(y, ground.groundHeightAt(x, z)), z);
}

/** Where an item is in the world. A path is at the middle of its points. */
export function positionOf(ground: Ground, { item }: SceneEntry): Vector3 {
  if ("points" in item) {
    const sum = item.points.reduce((total, point) => total.add(pathPointOf(ground, point)), new Vector3());
    return sum.divideScalar(item.points.length);
  }
  const [x, y, z] = item.position;
  return new Vector3(x, "grounded" in item && item.grounded ? y + ground.groundHeightAt(x, z) : y, z);
}
