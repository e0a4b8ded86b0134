import { addScaled, distanceBetween, lerpPoint, subtract, type Vec3 } from "../../math/vec3.js";
import { closing } from "../easing.js";
import type { CameraPose } from "./cameraPose.js";

export const RADIANS_PER_PIXEL = 0.005;
/** A subject that moves further in one frame has been teleported, and the camera goes with it at once. */
export const CUT_DISTANCE = 20;

/** What a rig follows. */
export interface Subject {
  readonly feet: Vec3;
  readonly yaw: number;
  /** Whether it walks the way that this camera faces, and turns to face the way that it walks. */
  readonly walks: boolean;
  /** Whether the director chose it. */
  readonly isChosen: boolean;
}

/** One way of following a subject. It knows nothing of devices or renderers. */
export interface CameraRig {
  /** The heading that walking follows. */
  readonly yaw: number;
  readonly pitch: number;
  readonly radiansPerPixel: number;
  /** Shake that the rig itself asks for. */
  readonly trauma?: number;
  turnTo?(yaw: number, pitch: number): void;
  /** `x` and `y` are the pointer, in heights of the view from its middle. */
  zoom?(factor: number, x: number, y: number): void;
  /** Drags the scene right and up by heights of the view. */
  pan?(right: number, up: number): void;
  /** Forgets what it was following. */
  reset?(): void;
  place(subject: Subject, seconds: number): CameraPose;
}

/** A point that trails a moving one by its speed over `rate`, the same at any frame rate. */
export class Trail {
  private last: Vec3 | undefined;
  private point: Vec3 = [0, 0, 0];

  reset(): void {
    this.last = undefined;
  }

  follow(goal: Vec3, rate: number, seconds: number): Vec3 {
    const { last } = this;
    this.last = goal;
    if (!last || rate === 0 || distanceBetween(last, goal) > CUT_DISTANCE) this.point = goal;
    else if (seconds > 0) {
      // The exact answer for a goal that moved steadily through the frame.
      const share = closing(rate, seconds);
      this.point = addScaled(lerpPoint(this.point, last, share), subtract(goal, last), 1 - share / (rate * seconds));
    }
    return this.point;
  }
}
