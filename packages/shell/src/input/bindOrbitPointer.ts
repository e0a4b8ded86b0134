import type { OrbitRig } from "../camera/orbitRig.js";

/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 600];

/** Turns a rig by dragging on an element and zooms it by the wheel, until `signal` aborts. */
export function bindOrbitPointer(element: HTMLElement, rig: OrbitRig, signal: AbortSignal): void {
  let drag: PointerEvent | undefined;

  function start(event: PointerEvent): void {
    if (!event.isPrimary) return;
    drag = event;
    element.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== drag?.pointerId) return;
    rig.drag(event.clientX - drag.clientX, event.clientY - drag.clientY);
    drag = event;
  }

  function end(event: PointerEvent): void {
    if (event.pointerId === drag?.pointerId) drag = undefined;
  }

  function zoom(event: WheelEvent): void {
    event.preventDefault();
    rig.zoom(event.deltaY * WHEEL_PIXELS[event.deltaMode]);
  }

  element.addEventListener("pointerdown", start, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", end, { signal });
  element.addEventListener("pointercancel", end, { signal });
  element.addEventListener("wheel", zoom, { signal, passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
