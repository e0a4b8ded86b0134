import type { Rig } from "../camera/rig.js";
import { bindDrag } from "./bindDrag.js";

/**
 * Who has the mouse. It is the page's while `"free"`. A click on the scene makes it `"locked"` to the first-person rig,
 * or `"drag"` if the browser refuses that, where dragging turns the camera. Escape frees it from either.
 */
export type MouseMode = "free" | "locked" | "drag";

/** Turns a first-person rig by the mouse, and knows who has it. */
export class MouseLook {
  mode: MouseMode = "free";
  private readonly listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Follows the mouse over an element until `signal` aborts. */
  listen(element: HTMLElement, rig: Rig, onFreed: () => void, signal: AbortSignal): void {
    const isLocked = (): boolean => document.pointerLockElement === element;
    let hasMoved = false;

    const enter = (mode: MouseMode): void => {
      if (mode === this.mode) return;
      this.mode = mode;
      hasMoved = false;
      if (mode === "free") onFreed();
      for (const listener of this.listeners) listener();
    };
    const fallBack = (): void => void (signal.aborted || isLocked() || enter("drag"));

    // Browsers also refuse for a second or so after Escape, so every click asks again.
    const capture = async (): Promise<void> => {
      try {
        if (!isLocked()) await element.requestPointerLock();
      } catch {
        fallBack();
      }
    };

    const move = ({ movementX, movementY }: MouseEvent): void => {
      if (this.mode !== "locked") return;
      // The first move of a capture may be measured from where the cursor last was.
      if (hasMoved) rig.drag(movementX, movementY);
      hasMoved = true;
    };

    bindDrag(element, (right, down) => this.mode === "drag" && rig.drag(right, down), signal);
    element.addEventListener("click", capture, { signal });
    element.addEventListener("mousemove", move, { signal });
    document.addEventListener("pointerlockchange", () => enter(isLocked() ? "locked" : "free"), { signal });
    // Older browsers give no promise, and refuse with this event alone.
    document.addEventListener("pointerlockerror", fallBack, { signal });
    window.addEventListener("keydown", ({ code }) => code === "Escape" && !isLocked() && enter("free"), { signal });
    signal.addEventListener("abort", () => {
      if (isLocked()) document.exitPointerLock();
      enter("free");
    });
  }
}
