import { isTouch } from "./lastDevice.js";

/** Tells `onDrag` how far the mouse moves while it is pressed on an element, until `signal` aborts. */
export function bindDrag(
  element: HTMLElement,
  onDrag: (rightPixels: number, downPixels: number, event: PointerEvent) => void,
  signal: AbortSignal,
): void {
  let drag: PointerEvent | undefined;

  function start(event: PointerEvent): void {
    // A locked pointer has no place, and capturing it throws.
    if (isTouch(event) || document.pointerLockElement) return;
    drag = event;
    element.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== drag?.pointerId) return;
    onDrag(event.clientX - drag.clientX, event.clientY - drag.clientY, event);
    drag = event;
  }

  function end(event: PointerEvent): void {
    if (event.pointerId === drag?.pointerId) drag = undefined;
  }

  element.addEventListener("pointerdown", start, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", end, { signal });
  element.addEventListener("pointercancel", end, { signal });
}
