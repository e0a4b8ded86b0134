import type { GameContext, MovementConfig } from "@jgengine/core";
import { water } from "./land.js";

/** Metres per second, against 6 on land. */
const WADING_SPEED = 3;
/** Water up to the ankles slows nobody. */
const ANKLE = 0.2;

/** Walking, but slower in water. Pages run it too, so wading is predicted. */
export const wading: MovementConfig<GameContext> = {
  step: (body, input, dt, { walk }) =>
    walk(body, input, dt, body.position[1] < water.level - ANKLE ? WADING_SPEED : undefined),
};
