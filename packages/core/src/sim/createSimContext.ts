import { checkOptions } from "../base/checkOptions.js";
import type { EntityStore } from "../state/entityStore.js";
import { STATE } from "../state/worldState.js";
import { createPoseHistory, type PoseHistoryState } from "./poseInterpolation.js";
import type { Sim } from "./simContext.js";
import { createSimLoop, type SimAdvanceResult, type SimLoopState, type SimulationConfig } from "./simLoop.js";
import { Stepper } from "./step.js";

/** Where an `EntitySim` is. The entities themselves are in their world's snapshots. */
export interface EntitySimState {
  readonly loop: SimLoopState;
  readonly poses: PoseHistoryState;
}

/** The loop, step and drawn poses of `ctx.sim`, without a game's input, systems or timers. Stages get the entities. */
export interface EntitySim extends Pick<Sim<EntityStore>, "tick" | "alpha" | "renderPose" | "addStage"> {
  /** Adds real seconds, and takes the steps that they complete. `move` is each step's movement. A throw undoes its step. */
  advance(seconds: number, move?: (dt: number, tick: number) => void): SimAdvanceResult;
  snapshot(): EntitySimState;
  restore(state: EntitySimState): void;
}

/** Steps a world's entities at a rate of its own while the game's clock stands still, as in a preview or a cutscene. */
export function createSimContext(options: { config?: SimulationConfig; entities: EntityStore }): EntitySim {
  checkOptions("createSimContext", options, ["config", "entities"]);
  const { config = {}, entities } = options;
  if (!entities?.[STATE]) throw new TypeError("createSimContext needs entities, such as ctx.scene.entity.");
  const loop = createSimLoop(config);
  const history = createPoseHistory(config);
  let move: Parameters<EntitySim["advance"]>[1];
  const skip = (): void => {};
  const stepper = new Stepper({
    state: entities[STATE],
    clock: { read: () => ({ tick: loop.tick(), time: 0, dt: 0 }) },
    advanceClock: (seconds) => seconds,
    runTimers: skip,
    systems: [],
    history,
    context: () => entities,
    takeInputs: skip,
    move: (dt) => move?.(dt, loop.tick()),
    afterCommit: skip,
  });
  return {
    advance(seconds, given) {
      move = given;
      return loop.advance(seconds, (dt) => stepper.step(dt));
    },
    tick: loop.tick,
    alpha: loop.alpha,
    renderPose(id, out = [0, 0, 0, 0]) {
      const entity = entities.get(id);
      if (!entity) return null;
      [out[0], out[1], out[2]] = entity.position;
      out[3] = entity.rotationY;
      return history.sample(id, out, loop.alpha());
    },
    addStage: (stage) => stepper.addStage(stage),
    snapshot: () => ({ loop: loop.snapshot(), poses: history.snapshot() }),
    restore(state) {
      loop.restore(state.loop);
      history.restore(state.poses);
    },
  };
}
