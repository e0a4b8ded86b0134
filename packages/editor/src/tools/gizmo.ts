import type { Vec3 } from "@jgengine/core";
import { Group, MathUtils, Object3D, Plane, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { snapped, stepOf, tidy, tidyPoint } from "./places.js";
import { commandPivotOf, pivotOf, selectedEntries } from "./selectionEdits.js";
import type { Drag, Pointer, Stage } from "./tool.js";
import { leastTurnOf, NO_TURNING } from "./turning.js";

export type GizmoMode = "move" | "rotate" | "scale";

/** The handles at the selection. */
export interface Gizmo {
  readonly object: Object3D;
  /** Goes to the selection, unless it is being dragged. */
  follow(): void;
  hover(pointer: Pointer): void;
  /** Begins a drag, if the pointer is on a handle. */
  grab(pointer: Pointer): Drag | null;
  drop(): void;
  dispose(): void;
}

/** The factors that one drag can scale by. */
const [LEAST_SCALE, MOST_SCALE] = [0.05, 50];
/** The sine of the flattest view in which a ring still looks like one. */
const EDGE_ON = 0.15;

/** Three's controls move a stand-in, which is read as a command. They are handed the pointer, and hear no events. */
export function createGizmo(stage: Stage, mode: GizmoMode): Gizmo {
  const { store } = stage;
  const handle = new Object3D();
  const controls = new TransformControls(stage.camera);
  controls.mode = mode === "move" ? "translate" : mode;
  controls.size = 1.2;
  // Items turn about Y only.
  if (mode === "rotate") Object.assign(controls, { showX: false, showZ: false, showE: false, showXYZE: false });
  const object = new Group().add(handle, controls.getHelper());
  // They read no more of an event than this.
  const eventOf = ({ at }: Pointer, button: number): PointerEvent => ({ x: at.x, y: at.y, button }) as PointerEvent;

  function moving(ids: readonly string[]): Drag {
    const start = handle.position.clone();
    return (pointer) => {
      const step = stepOf(stage, "move", pointer);
      const { position } = handle;
      for (const axis of ["x", "z"] as const)
        if (controls.axis?.includes(axis.toUpperCase())) position[axis] = snapped(position[axis], step);
      // The ground is at any height, so it is the lift that goes in steps.
      position.y = start.y + snapped(position.y - start.y, step);
      return { type: "transform", ids, translate: tidyPoint(position.clone().sub(start)) };
    };
  }

  function turning(ids: readonly string[], least: number, pressed: Pointer): Drag {
    const pivot = commandPivotOf(stage);
    const level = new Plane(new Vector3(0, 1, 0), -handle.position.y);
    const bearingOf = ({ ray }: Pointer): number => {
      const { x, z } = ray.intersectPlane(level, new Vector3())?.sub(handle.position) ?? ray.direction;
      return Math.atan2(x, z);
    };
    // The ring follows the pointer, unless it is seen edge on. Then three turns it by how far the pointer has gone.
    const isEdgeOn = Math.abs(pressed.ray.direction.y) < EDGE_ON;
    return (pointer) => {
      const { y, w } = handle.quaternion;
      const angle = isEdgeOn ? 2 * Math.atan2(y, w) : bearingOf(pointer) - bearingOf(pressed);
      return { type: "transform", ids, rotateY: snapped(angle, least || stepOf(stage, "rotate", pointer)), pivot };
    };
  }

  function scaling(ids: readonly string[]): Drag {
    const [first] = selectedEntries(stage);
    const pivot = commandPivotOf(stage);
    return (pointer) => {
      const step = stepOf(stage, "scale", pointer);
      const factors = handle.scale.toArray().map((by) => MathUtils.clamp(snapped(by, step), LEAST_SCALE, MOST_SCALE));
      const scale = tidy(factors.reduce((most, by) => (Math.abs(by - 1) > Math.abs(most - 1) ? by : most)));
      if (ids.length > 1 || first.section !== "volumes" || first.item.shape === "sphere")
        return { type: "transform", ids, scale, pivot };
      // A lone box or cylinder stretches along the handle's axis.
      const [x, y, z] = factors;
      const across = Math.abs(x - 1) > Math.abs(z - 1) ? x : z;
      const by: Vec3 = first.item.shape === "box" ? [x, y, z] : [across, y, across];
      const size = tidyPoint(new Vector3(...first.item.size).multiply(new Vector3(...by)));
      return { type: "patch", ids, patch: { size } };
    };
  }

  function follow(): void {
    if (controls.dragging) return;
    const entries = selectedEntries(stage);
    if (entries.length === 0 || entries.some(({ item }) => item.locked)) return void controls.detach();
    const [{ item }] = entries;
    const yaw = mode === "scale" && entries.length === 1 && "rotationY" in item ? item.rotationY : 0;
    handle.position.copy(pivotOf(stage));
    handle.rotation.set(0, yaw ?? 0, 0);
    handle.scale.setScalar(1);
    controls.attach(handle);
  }

  function hover(pointer: Pointer): void {
    object.updateMatrixWorld();
    controls.pointerHover(eventOf(pointer, -1));
  }

  follow();
  return {
    object,
    follow,
    hover,
    grab(pointer) {
      hover(pointer);
      if (controls.axis === null) return null;
      const ids = store.session.selection();
      const least = mode === "rotate" ? leastTurnOf(store, ids) : 0;
      if (least === null) {
        store.set({ notice: NO_TURNING });
        return () => null;
      }
      // The plane that a drag runs on is laid for the axis that was hovered.
      object.updateMatrixWorld();
      controls.pointerDown(eventOf(pointer, 0));
      const read = mode === "move" ? moving(ids) : mode === "rotate" ? turning(ids, least, pointer) : scaling(ids);
      return (moved) => {
        controls.pointerMove(eventOf(moved, -1));
        return read(moved);
      };
    },
    drop() {
      controls.pointerUp(null);
      follow();
    },
    dispose: () => controls.getHelper().dispose(),
  };
}
