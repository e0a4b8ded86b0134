import type { InputDevice, PadFamily } from "@jgengine/core/input";
import { Listeners } from "@jgengine/react/internal";
import { isTyping } from "./isGameKey.js";

/** What the player last used. */
export interface DeviceInUse {
  readonly device: InputDevice;
  /** Of the last gamepad that was used, and `"xbox"` before any. */
  readonly family: PadFamily;
}

/** Knows which device the player last used. It starts with touch where that is the main pointer. */
export class LastDevice {
  readonly changes = new Listeners();
  current: DeviceInUse = {
    device: globalThis.matchMedia?.("(pointer: coarse)").matches ? "touch" : "keyboard",
    family: "xbox",
  };

  note(device: InputDevice, family = this.current.family): void {
    if (device === this.current.device && family === this.current.family) return;
    this.current = { device, family };
    this.changes.tell();
  }

  /** Follows keys and pointers anywhere in the page until `signal` aborts. */
  listen(signal: AbortSignal): void {
    const options = { signal, capture: true };
    // Typing may be done on a phone's own keyboard.
    window.addEventListener("keydown", (event) => isTyping(event) || this.note("keyboard"), options);
    window.addEventListener("pointerdown", (event) => this.note(isTouch(event) ? "touch" : "keyboard"), options);
  }
}

/** A pen counts as a finger. */
export function isTouch({ pointerType }: PointerEvent): boolean {
  return pointerType === "touch" || pointerType === "pen";
}
