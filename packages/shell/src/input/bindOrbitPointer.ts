import { bindDrag } from "./bindDrag.js";
import type { Steering } from "./steering.js";

/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 600];

/** Turns a rig by dragging on an element and zooms it by the wheel, until `signal` aborts. */
export function bindOrbitPointer(element: HTMLElement, rig: Steering, signal: AbortSignal): void {
  function zoom(event: WheelEvent): void {
    event.preventDefault();
    const x = (2 * event.offsetX) / element.clientWidth - 1;
    const y = 1 - (2 * event.offsetY) / element.clientHeight;
    rig.zoom(event.deltaY * WHEEL_PIXELS[event.deltaMode], x, y);
  }

  function drag(right: number, down: number, { buttons, shiftKey }: PointerEvent): void {
    if (rig.pan && (buttons > 1 || shiftKey)) rig.pan(right, down);
    else rig.drag(right, down);
  }

  bindDrag(element, drag, signal);
  if (rig.pan) element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  element.addEventListener("wheel", zoom, { signal, passive: false });
}
