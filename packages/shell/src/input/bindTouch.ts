import { createTouchGestures, type TouchStick } from "@jgengine/core/input";
import type { TouchStickConfig } from "./controlsConfig.js";
import { isTouch } from "./lastDevice.js";
import type { PlayerActions } from "./playerActions.js";
import type { PlayerPointer } from "./playerPointer.js";
import type { Steering } from "./steering.js";

/** The stick may be put down in the lower left of the scene: this share of its width, and of its height. */
const STICK_ZONE = { width: 0.45, height: 0.6 };
/** A finger has less room than a mouse, so its pixels count for more. */
const DRAG_GAIN = 1.5;
/** The wheel's pixels that double the distance. */
const DOUBLING_PIXELS = 700;

interface TouchOptions {
  readonly stick: TouchStickConfig;
  readonly actions: PlayerActions;
  readonly steering: Steering;
  readonly pointer: PlayerPointer;
  /** A finger has landed. */
  onTouch(): void;
  /** Places are from the element's corner. */
  onStick(stick: TouchStick | null): void;
}

/** Whether any of a stick's actions is in force. */
export function hasStick(stick: TouchStickConfig, { active }: PlayerActions): boolean {
  return Object.values(stick).some((action) => Object.hasOwn(active, action));
}

/** Follows the fingers on an element until `signal` aborts. */
export function bindTouch(element: HTMLElement, options: TouchOptions, signal: AbortSignal): void {
  const { actions, steering, pointer } = options;
  let box = element.getBoundingClientRect();
  let isStick = false;

  function tilt(stick: TouchStick | null): void {
    const { x = 0, y = 0 } = stick ?? {};
    const ways = { up: -y, down: y, left: -x, right: x };
    const values = Object.entries(options.stick).map(([way, action]) => {
      return [action, Math.max(0, Math.round(1000 * ways[way as keyof typeof ways]) / 1000)];
    });
    isStick = true;
    actions.tracker.hold(Object.fromEntries(values));
    options.onStick(stick);
  }

  const gestures = createTouchGestures({
    stick: tilt,
    drag: (right, down) => steering.drag(DRAG_GAIN * right, DRAG_GAIN * down),
    pinch(spread, right, down) {
      steering.zoom(-DOUBLING_PIXELS * Math.log2(spread));
      steering.pan?.(right, down);
    },
    tap: (x, y) => pointer.tap({ clientX: x + box.left, clientY: y + box.top }),
  });

  function follow(event: PointerEvent): void {
    if (!isTouch(event)) return;
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    isStick = false;
    if (event.type === "pointerdown") {
      const isInZone = x < STICK_ZONE.width * box.width && y > (1 - STICK_ZONE.height) * box.height;
      gestures.start(event.pointerId, x, y, isInZone && hasStick(options.stick, actions));
    } else gestures.move(event.pointerId, x, y);
    if (!isStick) pointer.moveTo(event);
  }

  function start(event: PointerEvent): void {
    if (!isTouch(event)) return;
    // Or the browser would follow a tap with the events of a mouse button.
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    box = element.getBoundingClientRect();
    options.onTouch();
    follow(event);
  }

  element.addEventListener("pointerdown", start, { signal });
  element.addEventListener("pointermove", follow, { signal });
  element.addEventListener("pointerup", ({ pointerId }) => gestures.end(pointerId), { signal });
  element.addEventListener("pointercancel", ({ pointerId }) => gestures.end(pointerId, true), { signal });
  signal.addEventListener("abort", () => tilt(null));
}
