import type { RuntimeSave } from "../persist/runtimeSave.js";
import type { GameContextOptions } from "./contextOptions.js";
import { Simulation } from "./simulation.js";
import { createSoloSave } from "./soloSave.js";

/** A world for one local player, with their saves. */
export class SoloSimulation extends Simulation {
  constructor(options: GameContextOptions) {
    super(options, "solo");
  }

  protected override createSave(options: GameContextOptions): RuntimeSave | undefined {
    return createSoloSave(this, options);
  }
}
