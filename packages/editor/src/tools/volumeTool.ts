import type { SceneVolume } from "@jgengine/core/scene";
import { Plane, Vector3 } from "three";
import { COLORS } from "../viewport/signParts.js";
import { snapped, spotAt, stepOf, tidy, tidyPoint } from "./places.js";
import { spotCursor } from "./pointTool.js";
import type { Pointer, Stage, Tool } from "./tool.js";

/** In metres: the width of a volume that is clicked and not dragged, the least of any, and how high each is. */
const [USUAL_WIDTH, LEAST_WIDTH, HEIGHT] = [4, 0.25, 3];
const MERGED = { merge: "volume" };

/** Drags out a box from corner to corner, or a sphere or a cylinder from its middle. */
export function volumeTool(stage: Stage): Tool {
  const { store } = stage;
  let start: Vector3 | undefined;
  let made: readonly string[] | undefined;

  function volumeOf(from: Vector3, pointer: Pointer): Omit<SceneVolume, "id"> | null {
    const { volumeShape: shape, kinds } = store.get();
    const reach = pointer.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -from.y), new Vector3())?.sub(from);
    if (!reach || reach.length() > stage.camera.far) return null;
    const step = stepOf(stage, "move", pointer);
    const middle = from.clone();
    const size = new Vector3(USUAL_WIDTH, HEIGHT, USUAL_WIDTH);
    if (pointer.isDragging && shape === "box") {
      for (const axis of ["x", "z"] as const) {
        size[axis] = Math.max(Math.abs(snapped(reach[axis], step)), step, LEAST_WIDTH);
        middle[axis] += (reach[axis] < 0 ? -size[axis] : size[axis]) / 2;
      }
    } else if (pointer.isDragging) size.x = size.z = tidy(2 * Math.max(snapped(reach.length(), step), LEAST_WIDTH));
    if (shape === "sphere") size.y = size.x;
    else middle.y += HEIGHT / 2;
    return { kind: kinds.volume, shape, position: tidyPoint(middle), size: tidyPoint(size) };
  }

  function drag(pointer: Pointer): void {
    const item = start && volumeOf(start, pointer);
    if (!item) return;
    if (made) store.run({ type: "patch", ids: made, patch: item }, MERGED);
    else {
      const added = store.run({ type: "add", section: "volumes", item }, MERGED);
      made = added.ok ? added.created : undefined;
      if (made) store.session.select(made);
    }
  }

  return {
    ...spotCursor(stage, COLORS.volumes),
    press(pointer) {
      start = spotAt(stage, pointer)?.point;
      made = undefined;
    },
    drag,
    release(pointer) {
      drag(pointer);
      store.session.endMerge();
      start = undefined;
    },
    cancel() {
      if (!start) return false;
      store.session.cancelMerge();
      start = undefined;
      return true;
    },
  };
}
