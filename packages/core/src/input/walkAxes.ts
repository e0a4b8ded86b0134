import type { InputFrame } from "./inputFrame.js";

/** How hard a frame asks to go forward and right, each from -1 to 1. A stick also holds its actions, so its axis wins. */
export function walkAxes({ held, axes }: InputFrame): { forward: number; right: number } {
  const down = (action: string): number => Number(held.includes(action));
  return {
    forward: axes?.moveZ || down("moveForward") - down("moveBack"),
    right: axes?.moveX || down("moveRight") - down("moveLeft"),
  };
}
