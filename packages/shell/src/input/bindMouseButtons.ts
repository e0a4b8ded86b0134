import type { ActionTracker } from "@jgengine/core/input";

/**
 * Follows presses on an element as the codes `Mouse0` (left), `Mouse1` (middle) and `Mouse2` (right), while `counts`
 * says so. These are mouse events, because a second button that joins the first gives no pointer event of its own.
 */
export function bindMouseButtons(
  element: HTMLElement,
  codes: ActionTracker,
  counts: () => boolean,
  signal: AbortSignal,
): void {
  element.addEventListener("mousedown", ({ button }) => counts() && codes.press(`Mouse${button}`), { signal });
  window.addEventListener("mouseup", ({ button }) => codes.release(`Mouse${button}`), { signal, capture: true });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
