import type { ScreenEffectsController } from "@jgengine/core/vfx";
import type { Vector3 } from "three";
import type { Frame } from "../render/layer.js";

/** A camera as devices see it. A rig that cannot turn, pan or zoom stays as it is when asked to. */
export interface Rig {
  /** `"lock"` if a click captures the mouse, as in first person. Otherwise the cursor stays, and dragging turns it. */
  readonly pointer: "lock" | "drag";
  /** The heading that walking follows. */
  readonly yaw: number;
  /** Positive looks up. */
  readonly pitch: number;
  /** Where the camera was last placed, and the way that it looked, without shake. */
  readonly origin: Vector3;
  readonly direction: Vector3;
  /** The place that it last showed: the player's body, unless the director chose another. */
  readonly focus: Vector3;
  readonly screen: ScreenEffectsController;
  turnTo(yaw: number, pitch: number): void;
  /** Turns by radians, as a stick does. */
  turn(rightRadians: number, downRadians: number): void;
  /** Turns by the pixels that a mouse or a finger has moved. */
  drag(rightPixels: number, downPixels: number): void;
  /** Slides the view, as by a drag with the right button or two fingers. Only the inspection rig has this. */
  readonly pan?: (rightPixels: number, downPixels: number) => void;
  /** Zooms by a wheel's pixels: 700 doubles the distance. `x` and `y` are the pointer, from -1 to 1, with +y up. */
  zoom(outPixels: number, x?: number, y?: number): void;
  /** Adds trauma, from 0 to 1. */
  shake(trauma: number): void;
  /** Moves the frame's camera. The frame's focus must be at the player's body. */
  place(frame: Frame): void;
}
