import { ITEM_SECTIONS } from "@jgengine/core/internal";
import { Box2, Group, Plane, Vector2, Vector3 } from "three";
import { createGizmo, type GizmoMode } from "./gizmo.js";
import { createPathHandles } from "./pathHandles.js";
import { positionOf, snapped, stepOf, tidy } from "./places.js";
import { pivotOf } from "./selectionEdits.js";
import type { Drag, Hit, Pointer, Stage, Tool } from "./tool.js";

/** Selects by click and by box, and moves, turns or scales what is selected. */
export function selectTool(stage: Stage, mode: GizmoMode): Tool {
  const { store } = stage;
  const { session } = store;
  const gizmo = createGizmo(stage, mode);
  const handles = createPathHandles(stage);
  let gesture: { readonly from: Vector2; readonly drag: Drag | null; readonly isOnPoint: boolean } | undefined;
  let isStale = false;
  const stop = session.subscribe(() => {
    isStale = true;
  });

  function refresh(): void {
    if (!isStale) return;
    isStale = false;
    gizmo.follow();
    handles.follow();
  }

  /** Drags the selection by its body, on the level of the point that was taken hold of. */
  function slide({ id, point }: Hit): Drag | null {
    const ids = session.selection();
    if (id === undefined || !ids.includes(id) || session.get(id)?.item.locked) return null;
    const level = new Plane(new Vector3(0, 1, 0), -point.y);
    const start = pivotOf(stage);
    return (pointer) => {
      const to = pointer.ray.intersectPlane(level, new Vector3())?.sub(point).add(start);
      if (!to || to.distanceTo(start) > stage.camera.far) return null;
      const step = stepOf(stage, "move", pointer);
      const [x, z] = [snapped(to.x, step) - start.x, snapped(to.z, step) - start.z];
      return { type: "transform", ids, translate: [tidy(x), 0, tidy(z)] };
    };
  }

  function click(pointer: Pointer): void {
    const { id, foreign = null } = stage.pick(pointer) ?? {};
    const before = pointer.shift ? session.selection() : [];
    if (id === undefined) session.select(before);
    else session.select(before.includes(id) ? before.filter((other) => other !== id) : [...before, id]);
    stage.inspect(foreign);
  }

  function selectIn(corners: Vector2[], adds: boolean): void {
    const box = new Box2().setFromPoints(corners);
    const ids = new Set(adds ? session.selection() : []);
    for (const section of ITEM_SECTIONS) {
      for (const { id, locked } of session.section(section)) {
        const entry = session.get(id);
        if (!entry || locked || !stage.boxOf(id)) continue;
        const { x, y, z } = positionOf(stage, entry).project(stage.camera);
        if (Math.abs(z) < 1 && box.containsPoint(new Vector2(x, y))) ids.add(id);
      }
    }
    session.select([...ids]);
  }

  function end(): void {
    gesture = undefined;
    stage.showMarquee(null);
    gizmo.drop();
  }

  return {
    object: new Group().add(gizmo.object, handles.object),
    hover: (pointer) => pointer && gizmo.hover(pointer),
    press(pointer) {
      refresh();
      const onPoint = handles.grab(pointer);
      const onHandle = onPoint ?? (pointer.shift ? null : gizmo.grab(pointer));
      const hit = onHandle || pointer.shift ? null : stage.pick(pointer);
      gesture = { from: pointer.at, drag: onHandle ?? (hit && slide(hit)), isOnPoint: onPoint !== null };
    },
    drag(pointer) {
      if (!gesture?.drag) return stage.showMarquee(gesture ? [gesture.from, pointer.at] : null);
      const command = gesture.drag(pointer);
      if (command) store.run(command, { merge: "drag", replace: true });
    },
    release(pointer) {
      if (!gesture) return;
      const { from, drag, isOnPoint } = gesture;
      if (drag) session.endMerge();
      end();
      if (!pointer.isDragging && !isOnPoint) click(pointer);
      else if (!drag) selectIn([from, pointer.at], pointer.shift);
    },
    key: ({ code }) => (code === "Delete" || code === "Backspace") && handles.removeActive(),
    cancel() {
      if (!gesture) return false;
      if (gesture.drag) session.cancelMerge();
      end();
      return true;
    },
    update() {
      refresh();
      handles.update();
    },
    dispose() {
      stop();
      gizmo.dispose();
    },
  };
}
