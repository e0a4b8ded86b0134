import { Group, type Vector3 } from "three";
import { COLORS, drape, Strand } from "../viewport/signParts.js";
import { spotAt, tidyPoint } from "./places.js";
import { spotCursor } from "./pointTool.js";
import type { Pointer, Stage, Tool } from "./tool.js";

/** A click this near to a point on the screen, in shares of half its height, is on that point. */
const NEAR = 0.035;

/** Draws a path click by click. It enters the document once it is finished, so it is one step. */
export function pathTool(stage: Stage): Tool {
  const { store, camera } = stage;
  const cursor = spotCursor(stage, COLORS.paths);
  const line = new Strand(COLORS.paths);
  let points: Vector3[] = [];

  function show(): void {
    line.lay(drape(stage, cursor.object.visible ? [...points, cursor.object.position] : points));
  }

  function hover(pointer: Pointer | null): void {
    cursor.hover(pointer);
    show();
  }

  function isOn(pointer: Pointer, point: Vector3 | undefined): boolean {
    const seen = point?.clone().project(camera);
    return seen !== undefined && Math.hypot((seen.x - pointer.at.x) * camera.aspect, seen.y - pointer.at.y) < NEAR;
  }

  function finish(closed: boolean): void {
    const item = { kind: store.get().kinds.path, points: points.map(tidyPoint), ...(closed && { closed }) };
    const added = store.run({ type: "add", section: "paths", item });
    if (!added.ok) return;
    points = [];
    store.session.select(added.created);
  }

  return {
    object: new Group().add(cursor.object, line),
    hover,
    drag: hover,
    release(pointer) {
      const spot = spotAt(stage, pointer);
      const last = points.at(-1);
      if (points.length > 2 && isOn(pointer, points[0])) finish(true);
      else if (isOn(pointer, last) || (last && spot?.point.equals(last))) finish(false);
      else if (spot) points.push(spot.point);
      show();
    },
    key({ code }) {
      if (points.length === 0) return false;
      if (code === "Enter") finish(false);
      else if (code === "Backspace" || code === "Delete") points.pop();
      else return false;
      show();
      return true;
    },
    cancel() {
      const had = points.length > 0;
      points = [];
      show();
      return had;
    },
    update: cursor.update,
    dispose: () => line.geometry.dispose(),
  };
}
