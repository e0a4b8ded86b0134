import type { OrbitRig } from "../camera/orbitRig.js";
import { bindDrag } from "./bindDrag.js";

/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 600];

/** Turns a rig by dragging on an element and zooms it by the wheel, until `signal` aborts. */
export function bindOrbitPointer(element: HTMLElement, rig: OrbitRig, signal: AbortSignal): void {
  function zoom(event: WheelEvent): void {
    event.preventDefault();
    rig.zoom(event.deltaY * WHEEL_PIXELS[event.deltaMode]);
  }

  bindDrag(element, (right, down) => rig.drag(right, down), signal);
  element.addEventListener("wheel", zoom, { signal, passive: false });
}
