import { useMemo, useSyncExternalStore } from "react";
import type { PointerHit } from "./createPicker.js";
import { usePlayerControls } from "./useControls.js";
import { useListener } from "./useListener.js";

/**
 * The entity or object under the pointer, or null. It renders only when that changes: for the point, which changes in
 * every frame, call `useControls().pick()` from a frame callback.
 * @capability Show what the pointer is over
 */
export function usePointerTarget(): Omit<PointerHit, "point"> | null {
  const { pointer } = usePlayerControls().devices;
  const entity = useSyncExternalStore(pointer.frames.add, () => pointer.hit?.entity);
  const object = useSyncExternalStore(pointer.frames.add, () => pointer.hit?.object);
  return useMemo(
    () => (entity !== undefined ? { entity } : object !== undefined ? { object } : null),
    [entity, object],
  );
}

/**
 * Calls a handler at each click or tap that meets something in the scene. A drag is none. `button` is 0 for the left
 * or a finger, 1 for the middle and 2 for the right.
 * @capability Select what the player clicks on
 */
export function usePointerClick(onClick: (hit: PointerHit, button: number) => void): void {
  useListener(usePlayerControls().devices.pointer.clicks, onClick);
}
