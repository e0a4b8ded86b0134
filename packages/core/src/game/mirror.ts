import { captureGame } from "../sim/captureState.js";
import { createGameTime } from "../sim/gameTime.js";
import { askAsSeen } from "../sim/rewinder.js";
import { createSim, type Pacer } from "../sim/simContext.js";
import { ComposedWorld } from "./composedWorld.js";
import type { GameContextOptions } from "./contextOptions.js";
import type { GameContext } from "./gameContextTypes.js";

/** What a mirror is made from. It always has a local player. */
export type MirrorOptions = Omit<GameContextOptions, "seed" | "save"> & Required<Pick<GameContextOptions, "player">>;

/** A read-only copy of a hosted world. It has the game's tables and the names of its commands, but runs no rule. */
export class Mirror extends ComposedWorld {
  readonly ctx: GameContext;

  /** `pacer` gives what moves drawn poses on, in place of steps. */
  constructor(options: MirrorOptions, pacer: () => Pacer) {
    super(options);
    const { definition, state, clock, commands } = this;
    const { journal } = state;
    const refuseWrite = (): never => {
      throw journal.readOnlyError();
    };
    const refuseWork = (what: string): never => {
      throw journal.noStepsError(what);
    };
    const timers = { start: refuseWork, schedule: refuseWrite, cancel: () => false };
    this.ctx = this.compose({
      isMirror: true,
      time: createGameTime(state, { clock, commands, timers, config: definition.time }),
      sim: createSim(state, clock, pacer, {
        asSeen: (query) => askAsSeen(journal, query),
        addStage: () => refuseWork("sim.addStage"),
        snapshot: () => ({ world: captureGame(state), accumulator: 0, poses: { poses: [] } }),
        restore: refuseWrite,
      }),
      seed: () => definition.name,
      hydrate: refuseWrite,
    });
    this.install();
    journal.readOnly = true;
  }
}
