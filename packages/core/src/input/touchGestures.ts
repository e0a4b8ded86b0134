import { resolveStick } from "./gamepad.js";

/** A stick on the screen. Places are in pixels. */
export interface TouchStick {
  /** Where the finger landed. */
  readonly centerX: number;
  readonly centerY: number;
  /** From -1 to 1, with +y down, and together at most 1 long. */
  readonly x: number;
  readonly y: number;
}

/** What hears of gestures. Distances are in pixels. */
export interface TouchListener {
  /** Null once its finger has lifted. */
  stick(stick: TouchStick | null): void;
  drag(right: number, down: number): void;
  /** Two fingers moved: `spread` is their distance over what it was, and the rest is the move of their middle. */
  pinch(spread: number, right: number, down: number): void;
  tap(x: number, y: number): void;
}

/** Follows fingers by their ids. */
export interface TouchGestures {
  /** The first finger that `mayStick` is the stick. Of the others, one drags and two pinch. */
  start(id: number, x: number, y: number, mayStick: boolean): void;
  move(id: number, x: number, y: number): void;
  /** A finger that was cancelled makes no tap. */
  end(id: number, isCancelled?: boolean): void;
}

/** Pixels from the middle of a stick to its rim. */
export const TOUCH_STICK_RADIUS = 52;
const STICK_DEAD_ZONE = 0.12;
/** A finger that strays further is no tap. */
const TAP_PIXELS = 10;

interface Finger {
  readonly startX: number;
  readonly startY: number;
  readonly isStick: boolean;
  x: number;
  y: number;
  isTap: boolean;
}

/** Makes a floating stick, drags, pinches and taps out of any number of fingers. */
export function createTouchGestures(listener: TouchListener): TouchGestures {
  const fingers = new Map<number, Finger>();
  const freeFingers = (): Finger[] => [...fingers.values()].filter(({ isStick }) => !isStick);

  function tilt({ startX, startY, x, y }: Finger): void {
    const stick = resolveStick((x - startX) / TOUCH_STICK_RADIUS, (y - startY) / TOUCH_STICK_RADIUS, STICK_DEAD_ZONE);
    listener.stick({ centerX: startX, centerY: startY, x: stick[0], y: stick[1] });
  }

  return {
    start(id, x, y, mayStick) {
      const isStick = mayStick && freeFingers().length === fingers.size;
      const finger = { startX: x, startY: y, x, y, isStick, isTap: true };
      fingers.set(id, finger);
      if (isStick) tilt(finger);
      else if (freeFingers().length > 1) for (const other of freeFingers()) other.isTap = false;
    },
    move(id, x, y) {
      const finger = fingers.get(id);
      if (!finger) return;
      const [right, down] = [x - finger.x, y - finger.y];
      const [first, second] = freeFingers();
      const before = second && distance(first.x - second.x, first.y - second.y);
      Object.assign(finger, { x, y });
      finger.isTap &&= distance(x - finger.startX, y - finger.startY) <= TAP_PIXELS;
      if (finger.isStick) tilt(finger);
      else if (!second) listener.drag(right, down);
      else if (finger === first || finger === second) {
        const after = distance(first.x - second.x, first.y - second.y);
        listener.pinch(Math.max(after, 1) / Math.max(before, 1), right / 2, down / 2);
      }
    },
    end(id, isCancelled = false) {
      const finger = fingers.get(id);
      if (!finger) return;
      fingers.delete(id);
      if (finger.isStick) listener.stick(null);
      if (finger.isTap && !isCancelled) listener.tap(finger.x, finger.y);
    },
  };
}

function distance(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
