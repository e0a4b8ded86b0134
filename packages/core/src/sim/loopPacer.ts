import type { Clock } from "./clock.js";
import type { PoseHistory } from "./poseInterpolation.js";
import type { Pacer } from "./simContext.js";
import type { SimLoop } from "./simLoop.js";

/** Paces a world that takes its own steps, and draws it between the last two. */
export function createLoopPacer(loop: SimLoop, clock: Clock, history: PoseHistory, step: (dt: number) => void): Pacer {
  return {
    advance(seconds, beforeStep) {
      const result = loop.advance(seconds, (dt) => {
        beforeStep?.(dt, clock.read().tick + 1);
        step(dt);
      });
      return { ...result, tick: clock.read().tick };
    },
    alpha: loop.alpha,
    draw: (id, pose) => history.sample(id, pose, loop.alpha()),
  };
}
