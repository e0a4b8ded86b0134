import type { PlayableWorld } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import type { GameCaptureStep } from "./captureConfig.js";
import type { HeldTime } from "./holdTime.js";

const SLICE_SECONDS = 1 / 60;

/** Lets React show what has changed, which it does in a task of its own. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Takes a view's steps in turn. It throws at the first that fails, with its place in the config. */
export async function runSteps(
  world: PlayableWorld,
  time: HeldTime,
  path: string,
  steps: readonly GameCaptureStep[] = [],
): Promise<void> {
  for (const [index, given] of steps.entries()) {
    const step = typeof given === "string" ? { command: given, input: undefined } : given;
    try {
      if (typeof step === "function") await step(world.ctx);
      else if ("wait" in step) {
        await nextTask();
        time.skip(step.wait);
        for (let left = Math.round(step.wait / SLICE_SECONDS); left > 0; left--) world.advance(SLICE_SECONDS);
      } else {
        const outcome = await world.run(step.command, step.input);
        if (outcome.ok) continue;
        const cause = [outcome.reason, outcome.detail].filter(Boolean).join(": ");
        throw new Error(`The command ${JSON.stringify(step.command)} was refused as ${cause}`);
      }
    } catch (error) {
      throw new Error(`${path}[${index}]: ${messageOf(error)}`);
    }
  }
}
