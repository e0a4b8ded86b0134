import { checkOptions } from "../base/checkOptions.js";
import type { Outcome } from "../base/result.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import { type SaveSlots, type SaveSlotsOptions, SLOT_OPTIONS } from "./saveSlots.js";
import { SlotKeeper } from "./slotKeeper.js";

/** What a runtime save needs of a world. A `GameContext` has it. */
export interface RuntimeSaveTarget {
  snapshot(): WorldSnapshot;
  hydrate(snapshot: WorldSnapshot): void;
  subscribe(listener: () => void): () => void;
}

/** A world, and where it is saved. */
export interface RuntimeSaveConfig extends SaveSlotsOptions<WorldSnapshot> {
  readonly target: RuntimeSaveTarget;
}

export type { RuntimeSaveMode } from "./saveSlots.js";

/** Where a world is saved. */
export type RuntimeSaveOptions = Omit<RuntimeSaveConfig, "target">;

/** Saves of a whole world. Each costs in proportion to the world. One asked for in a command is taken after its end. */
export interface RuntimeSave extends SaveSlots {
  /** Another name for `save`, for save points. */
  checkpoint(): Promise<Outcome>;
}

/** Ties a world to a backend. A game with `persist` has one already, as `ctx.game.save`. */
export function createRuntimeSave(config: RuntimeSaveConfig): RuntimeSave {
  checkOptions("createRuntimeSave", config, ["target", ...SLOT_OPTIONS]);
  const { target } = config;
  if (typeof target?.hydrate !== "function") throw new TypeError("createRuntimeSave needs a target, such as a ctx.");
  const keeper = new SlotKeeper(config, { capture: () => target.snapshot(), apply: (data) => target.hydrate(data) });
  const unsubscribe = target.subscribe(() => keeper.changed());
  return {
    ...keeper.api,
    checkpoint: keeper.api.save,
    dispose() {
      unsubscribe();
      return keeper.api.dispose();
    },
  };
}
