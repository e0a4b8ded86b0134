import type { ScenePath } from "@jgengine/core/scene";
import { Group, type Mesh, type Object3D, Raycaster, type Vector3 } from "three";
import { COLORS, dot, holdSize } from "../viewport/signParts.js";
import { pathPointOf, spotAt, tidyPoint } from "./places.js";
import type { Drag, Pointer, Stage } from "./tool.js";

/** The points of the one selected path, and the places between them where another can be pulled out. */
export interface PathHandles {
  readonly object: Object3D;
  follow(): void;
  /** Begins a drag, if the pointer is on a handle. */
  grab(pointer: Pointer): Drag | null;
  /** Removes the point that was grabbed last, and tells whether there was one. */
  removeActive(): boolean;
  update(): void;
}

export function createPathHandles(stage: Stage): PathHandles {
  const { store } = stage;
  const object = new Group();
  const raycaster = new Raycaster();
  const handles = new Map<Object3D, { index: number; isNew: boolean }>();
  let path: ScenePath | undefined;
  let active: number | undefined;

  function add(at: Vector3, index: number, isNew: boolean): void {
    const handle: Mesh = dot(isNew ? COLORS.paths : index === active ? COLORS.selected : COLORS.handle);
    handle.position.copy(at);
    handles.set(handle, { index, isNew });
    object.add(handle);
  }

  function follow(): void {
    const ids = store.session.selection();
    const entry = ids.length === 1 ? store.session.get(ids[0]) : null;
    const next = entry?.section === "paths" && !entry.item.locked ? entry.item : undefined;
    if (next?.id !== path?.id) active = undefined;
    path = next;
    object.clear();
    handles.clear();
    const points = path?.points.map((point) => pathPointOf(stage, point)) ?? [];
    for (const [index, point] of points.entries()) {
      add(point, index, false);
      const after = points[index + 1] ?? (path?.closed ? points[0] : undefined);
      if (after) add(point.clone().lerp(after, 0.5), index + 1, true);
    }
    update();
  }

  function update(): void {
    for (const [handle, { isNew }] of handles) holdSize(handle, stage.camera, isNew ? 0.009 : 0.013);
  }

  follow();
  return {
    object,
    follow,
    update,
    grab(pointer) {
      object.updateMatrixWorld();
      raycaster.ray.copy(pointer.ray);
      const grabbed = handles.get(raycaster.intersectObject(object)[0]?.object);
      active = grabbed?.isNew ? undefined : grabbed?.index;
      follow();
      if (!grabbed || !path) return null;
      const { id } = path;
      return (moved) => {
        const spot = spotAt(stage, moved);
        const type = grabbed.isNew ? "insertPoint" : "movePoint";
        active = grabbed.index;
        return spot && { type, id, index: grabbed.index, point: tidyPoint(spot.point) };
      };
    },
    removeActive() {
      const index = active;
      if (!path || index === undefined || index >= path.points.length) return false;
      active = undefined;
      if (!store.run({ type: "removePoint", id: path.id, index }).ok) follow();
      return true;
    },
  };
}
