import { Vector3 } from "three";
import { COLORS, dot, holdSize } from "../viewport/signParts.js";
import { spotAt, standingAt, tidyPoint } from "./places.js";
import type { Pointer, Stage, Tool } from "./tool.js";

/** A new light hangs this far above where it was put. */
const LIGHT_LIFT = new Vector3(0, 2.5, 0);

/** A dot where a click would put something. */
export function spotCursor(stage: Stage, color: string): Required<Pick<Tool, "object" | "hover" | "update">> {
  const object = Object.assign(dot(color), { visible: false });
  return {
    object,
    hover(pointer: Pointer | null) {
      const spot = pointer && spotAt(stage, pointer);
      object.visible = spot !== null;
      if (spot) object.position.copy(spot.point);
    },
    update: () => holdSize(object, stage.camera, 0.01),
  };
}

/** Adds a marker or a light at each click. */
export function pointTool(stage: Stage, section: "markers" | "lights"): Tool {
  const { store } = stage;
  const cursor = spotCursor(stage, COLORS[section]);
  return {
    ...cursor,
    drag: cursor.hover,
    release(pointer) {
      const spot = spotAt(stage, pointer);
      if (!spot) return;
      const added = store.run(
        section === "markers"
          ? { type: "add", section, item: { kind: store.get().kinds.marker, ...standingAt(spot) } }
          : { type: "add", section, item: { position: tidyPoint(spot.point.add(LIGHT_LIFT)) } },
      );
      if (added.ok) store.session.select(added.created);
    },
  };
}
