import type { Vec3 } from "@jgengine/core";
import type { EditorCommand, SceneEntry } from "@jgengine/core/scene";
import { Box3, Vector3 } from "three";
import { withDescendants } from "../itemTree.js";
import { positionOf, snapped, stepOf, tidy, tidyPoint } from "./places.js";
import type { Stage } from "./tool.js";
import { leastTurnOf, NO_TURNING } from "./turning.js";

/** A nudge without snapping, in metres. */
const FINE_STEP = 0.1;

export function selectedEntries({ store: { session } }: Stage): SceneEntry[] {
  return session.selection().flatMap((id) => session.get(id) ?? []);
}

/** Where the gizmo is: at the one selected item, or under the middle of several, on the grid. */
export function pivotOf(stage: Stage): Vector3 {
  const places = selectedEntries(stage).map((entry) => positionOf(stage, entry));
  if (places.length === 1) return places[0];
  const box = new Box3().setFromPoints(places);
  const { x, z } = box.getCenter(new Vector3());
  const step = stepOf(stage, "move");
  return new Vector3(snapped(x, step), box.min.y, snapped(z, step));
}

/** The `pivot` of a command that turns or scales the selection. */
export function commandPivotOf(stage: Stage): Vec3 | undefined {
  return stage.store.session.selection().length === 1 ? undefined : tidyPoint(pivotOf(stage));
}

/** Moves the selection by steps to the right, up and ahead, along the axes nearest to the camera's. */
export function nudge(stage: Stage, [right, up, ahead]: Vec3): void {
  const { x, z } = new Vector3(1, 0, 0).applyQuaternion(stage.camera.quaternion);
  const [rightX, rightZ] = Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0] : [0, Math.sign(z)];
  const by = new Vector3(right * rightX + ahead * rightZ, up, right * rightZ - ahead * rightX);
  const translate = tidyPoint(by.multiplyScalar(stepOf(stage, "move") || FINE_STEP));
  stage.store.run({ type: "transform", ids: stage.store.session.selection(), translate });
}

/** Turns the selection by one step, to the left if `way` is 1. */
export function turn(stage: Stage, way: 1 | -1): void {
  const { store } = stage;
  const ids = store.session.selection();
  const least = leastTurnOf(store, ids);
  if (least === null) store.set({ notice: NO_TURNING });
  else {
    const rotateY = way * (least || store.get().snap.rotate);
    store.run({ type: "transform", ids, rotateY, pivot: commandPivotOf(stage) });
  }
}

/** Copies the selection to just beside itself, and selects the copies. */
export function duplicate(stage: Stage): void {
  const { store } = stage;
  const ids = store.session.selection();
  const width = boundsOf(stage, ids).getSize(new Vector3()).x;
  const step = stepOf(stage, "move");
  const copied = store.run({ type: "duplicate", ids, offset: [tidy(snapped(width, step) || step || 1), 0, 0] });
  if (copied.ok) store.session.select(copied.created);
}

/** Stands each selected item on the ground. Objects and markers follow it from then on. */
export function dropToGround(stage: Stage): void {
  const onGround = ([x, , z]: Vec3, lift = 0): Vec3 => [x, tidy(stage.groundHeightAt(x, z) + lift), z];
  const commands = selectedEntries(stage).map(({ section, item }): EditorCommand => {
    const change = { type: "patch", ids: [item.id] } as const;
    if (section === "paths") return { ...change, patch: { points: item.points.map((point) => onGround(point)) } };
    if (section === "lights") return { ...change, patch: { position: onGround(item.position) } };
    if (section === "volumes") return { ...change, patch: { position: onGround(item.position, item.size[1] / 2) } };
    return { ...change, patch: { position: [item.position[0], 0, item.position[2]], grounded: true } };
  });
  stage.store.run({ type: "batch", commands });
}

/** The box around what is drawn of some items and their descendants. */
export function boundsOf(stage: Stage, ids: readonly string[]): Box3 {
  const [all, one] = [new Box3(), new Box3()];
  for (const id of withDescendants(stage.store.session, ids)) {
    const box = stage.boxOf(id);
    if (box) all.union(one.copy(box.bounds).applyMatrix4(box.matrix));
  }
  return all;
}
