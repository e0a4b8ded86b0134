import type { PlayableWorld } from "../../game/playableWorld.js";
import { STATE } from "../../state/worldState.js";
import type { Devtools } from "../createDevtools.js";
import { intercept } from "../intercept.js";
import { devtools } from "../pageDevtools.js";
import { watchTraffic } from "./watchTraffic.js";

/** A world that is being measured. */
export interface WorldWatch {
  /** Leaves the frame in progress out of the figures, as when the tab is hidden. */
  skipFrame(): void;
  /** Leaves the world as it was. */
  stop(): void;
}

/** Whether a world is a client's mirror, whose systems run on its host. */
export function isMirror({ ctx }: Pick<PlayableWorld, "ctx">): boolean {
  return ctx[STATE].journal.readOnly;
}

/**
 * Measures a solo or hosted world. A frame runs from one `advance` to the next, and each system, stage, hook, listener
 * and command is a phase of it. It changes nothing that the game can see.
 * @capability Time each system, with a renderer of my own or none
 */
export function watchWorld(world: PlayableWorld, tools: Devtools = devtools): WorldWatch {
  if (!world?.ctx?.[STATE] || !world.advance)
    throw new TypeError("watchWorld takes a world, from createSoloWorld or connectWorld.");
  const { now, frame, profile } = tools;
  const isHosted = isMirror(world);
  const traffic = watchTraffic(world, tools);
  let startMs: number | undefined;
  let simMs = 0;

  const stops = [
    intercept(world, "advance", (advance, seconds) => {
      const nowMs = now();
      if (startMs === undefined) frame.discard();
      else frame.record({ frameMs: nowMs - startMs, simMs });
      startMs = nowMs;
      profile.measure(isHosted ? "prediction and interpolation" : "physics and the rest of the step", () =>
        advance(seconds),
      );
      simMs = now() - nowMs;
      traffic?.sample();
    }),
    intercept(world.ctx[STATE].journal, "attempt", (attempt, source, work) =>
      profile.measure(source, () => attempt(source, work)),
    ),
    intercept(world, "run", (run, name, ...input) => {
      const sentMs = now();
      const answer = profile.measure(`command "${name}"`, () => run(name, ...input));
      const note = (): void => tools.latency.record(now() - sentMs);
      if (isHosted) answer.then(note, note);
      return answer;
    }),
    intercept(world.ctx.sim, "advance", (advance, seconds, beforeStep) => {
      if (isHosted) return advance(seconds, beforeStep);
      let stepMs: number | undefined;
      const endStep = (): void => void (stepMs !== undefined && tools.tick.record(now() - stepMs));
      const result = advance(seconds, (dt, tick) => {
        endStep();
        stepMs = now();
        beforeStep?.(dt, tick);
      });
      endStep();
      return result;
    }),
  ];
  return {
    skipFrame() {
      startMs = undefined;
    },
    stop() {
      for (const stop of stops) stop();
      traffic?.stop();
    },
  };
}
