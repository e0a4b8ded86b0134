import { distanceBetween, type GameContext, type MovementConfig } from "@jgengine/core";
import { JUMP_PADS } from "./level.js";

export const PAD_RADIUS = 1.2;
/** Metres per second. */
const RUN_SPEED = 7;
const DASH_SPEED = 24;
const PAD_SPEED = 15;
const DASH_SECONDS = 0.2;
const DASH_EVERY_SECONDS = 1.2;

/**
 * Running, dashing and jump pads. They are here and not in a system so that the client predicts them. The body's
 * `memory` is the seconds until its next dash.
 */
export const movement: MovementConfig<GameContext, number> = {
  step(body, input, dt, { walk }) {
    const wait = Math.max(0, (body.memory ?? 0) - dt);
    const memory = wait === 0 && input.held.includes("dash") ? DASH_EVERY_SECONDS : wait;
    const speed = memory > DASH_EVERY_SECONDS - DASH_SECONDS ? DASH_SPEED : RUN_SPEED;
    const isOnPad = JUMP_PADS.some((pad) => distanceBetween(pad, body.position) < PAD_RADIUS);
    const moved = walk(isOnPad ? { ...body, velocity: [0, PAD_SPEED, 0] as const } : body, input, dt, speed);
    return { ...moved, rotationY: input.look?.yaw ?? body.rotationY, memory };
  },
};
