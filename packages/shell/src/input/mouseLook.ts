import { Listeners } from "@jgengine/react/internal";
import { bindDrag } from "./bindDrag.js";
import { isTouch } from "./lastDevice.js";
import type { PlayerActions } from "./playerActions.js";
import type { Steering } from "./steering.js";

/**
 * Who has the mouse. It is the page's while `"free"`. A click on the scene makes it `"locked"` to the first-person rig,
 * or `"drag"` if the browser refuses that, where dragging turns the camera. A finger or a gamepad also makes it
 * `"drag"`. Escape or a menu frees it from either.
 */
export type MouseMode = "free" | "locked" | "drag";

/** Turns a first-person rig by the mouse, and knows who has it. */
export class MouseLook {
  mode: MouseMode = "free";
  readonly changes = new Listeners();
  /** Starts play without the lock, for a device that needs none. It does nothing under a rig that locks no mouse. */
  engage = (): void => {};

  /** Follows the mouse over an element until `signal` aborts. */
  listen(element: HTMLElement, rig: Steering, actions: PlayerActions, signal: AbortSignal): void {
    const isLocked = (): boolean => document.pointerLockElement === element;
    let hasMoved = false;
    let isFinger = false;

    const enter = (mode: MouseMode): void => {
      if (mode === this.mode) return;
      this.mode = mode;
      hasMoved = false;
      if (mode === "free") actions.tracker.releaseAll();
      this.changes.tell();
    };
    const fallBack = (): void => void (signal.aborted || actions.isInMenu || isLocked() || enter("drag"));
    const free = (): void => {
      if (isLocked()) document.exitPointerLock();
      enter("free");
    };
    this.engage = fallBack;

    // Browsers also refuse for a second or so after Escape, so every click asks again.
    const capture = async (): Promise<void> => {
      try {
        if (!isLocked() && !isFinger && !actions.isInMenu) await element.requestPointerLock();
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

    const notePointer = (event: PointerEvent): void => {
      isFinger = isTouch(event);
    };

    bindDrag(element, (right, down) => this.mode === "drag" && rig.drag(right, down), signal);
    element.addEventListener("pointerdown", notePointer, { signal });
    element.addEventListener("click", capture, { signal });
    element.addEventListener("mousemove", move, { signal });
    document.addEventListener("pointerlockchange", () => (isLocked() && !actions.isInMenu ? enter("locked") : free()), {
      signal,
    });
    // Older browsers give no promise, and refuse with this event alone.
    document.addEventListener("pointerlockerror", fallBack, { signal });
    window.addEventListener("keydown", ({ code }) => code === "Escape" && !isLocked() && enter("free"), { signal });
    const stop = actions.changes.add(() => actions.isInMenu && free());
    signal.addEventListener("abort", stop);
    signal.addEventListener("abort", free);
  }
}
