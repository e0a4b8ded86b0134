import { createTouchGestures } from "@jgengine/core/input";
import { type RefObject, useEffect, useEffectEvent } from "react";

/** Places and distances are in pixels of the window. */
interface GestureHandlers {
  drag(right: number, down: number): void;
  zoom(factor: number): void;
  hover(left: number, top: number): void;
  tap(left: number, top: number, isFinger: boolean): void;
}

/** Follows the mouse and fingers on an element. A held mouse counts as one finger. */
export function useGestures(ref: RefObject<HTMLElement | null>, handlers: GestureHandlers): void {
  const latest = useEffectEvent(() => handlers);
  useEffect(() => {
    const element = ref.current as HTMLElement;
    const stop = new AbortController();
    let isFinger = false;
    const gestures = createTouchGestures({
      stick() {},
      drag: (right, down) => latest().drag(right, down),
      pinch(spread, right, down) {
        latest().zoom(spread);
        latest().drag(right, down);
      },
      tap: (left, top) => latest().tap(left, top, isFinger),
    });
    const on = (name: "down" | "move" | "up" | "cancel", listener: (event: PointerEvent) => void): void =>
      element.addEventListener(`pointer${name}`, listener, { signal: stop.signal });

    on("down", ({ button, pointerId, pointerType, clientX, clientY }) => {
      if (button !== 0) return;
      isFinger = pointerType === "touch";
      element.setPointerCapture(pointerId);
      gestures.start(pointerId, clientX, clientY, false);
    });
    on("move", ({ buttons, pointerId, clientX, clientY }) => {
      if (buttons === 0) latest().hover(clientX, clientY);
      else gestures.move(pointerId, clientX, clientY);
    });
    on("up", ({ pointerId }) => gestures.end(pointerId));
    on("cancel", ({ pointerId }) => gestures.end(pointerId, true));
    return () => stop.abort();
  }, [ref]);
}
