import type { WebGLRenderer } from "three";

export const COUNT = 10_000;
export const COLORS: readonly string[] = ["#d55", "#5b5", "#58d", "#db4", "#b6d"];
/** Metres from which the camera sees the whole crowd. */
export const DISTANCE = 170;

/** One way of drawing the crowd. */
export interface Side {
  readonly renderer: WebGLRenderer;
  /** The frames for which one set of poses lasts. */
  readonly framesPerMove: number;
  /** Draws the next sixtieth of a second. */
  frame(): void;
  /** The matrices that were last drawn, by kind. */
  matrices(): ArrayLike<number>[];
}

/** The x, y, z and yaw of each walker. */
export const poses: Float64Array = new Float64Array(4 * COUNT);

/** Puts each walker where it is at some time, on a small circle about its place in a square of 100 m. */
export function walk(seconds: number): void {
  for (let i = 0; i < COUNT; i++) {
    const angle = i + 2 * seconds;
    poses[4 * i] = (i % 100) - 50 + Math.sin(angle);
    poses[4 * i + 1] = 0.1 + 0.1 * Math.sin(3 * angle);
    poses[4 * i + 2] = Math.floor(i / 100) - 50 + Math.cos(angle);
    poses[4 * i + 3] = (angle + Math.PI / 2) % (2 * Math.PI);
  }
}
