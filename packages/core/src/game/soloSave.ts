import { checkOptions } from "../base/checkOptions.js";
import {
  createRuntimeSave,
  type RuntimeSave,
  type RuntimeSaveConfig,
  type RuntimeSaveTarget,
} from "../persist/runtimeSave.js";
import { memorySaveBackend } from "../persist/saveBackend.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import type { GameContextOptions } from "./contextOptions.js";
import type { Simulation } from "./simulation.js";

/** How a solo game is saved. `key` defaults to the game's name. */
export type PersistConfig = Partial<
  Pick<RuntimeSaveConfig, "backend" | "key" | "slot" | "mode" | "autosaveMs" | "scheduler">
>;

/** The keys of `PersistConfig`. */
export const PERSIST_OPTIONS = ["backend", "key", "slot", "mode", "autosaveMs", "scheduler"];

/** Makes `ctx.game.save`, if the game or its driver asks for it. */
export function createSoloSave(simulation: Simulation, options: GameContextOptions): RuntimeSave | undefined {
  const { name, version, persist } = simulation.definition;
  const { journal } = simulation.state;
  if (!persist && !options.save) return undefined;
  checkOptions("save", options.save ?? {}, PERSIST_OPTIONS);
  const {
    backend = memorySaveBackend(),
    key = name,
    ...rest
  } = { ...(persist === true ? {} : persist), ...options.save };
  const target: RuntimeSaveTarget = {
    snapshot: () => simulation.ctx.snapshot(),
    hydrate: (snapshot) => resume(simulation, snapshot, options.player?.userId),
    subscribe: (listener) => journal.subscribe(listener),
  };
  // The world runs the game's own migrations as it hydrates.
  const migrate = (data: unknown): WorldSnapshot => data as WorldSnapshot;
  return createRuntimeSave({ ...rest, backend, key, version, migrate, target, onError: journal.report });
}

/** Loads a save for the player who is here now, with the keys that they hold now, whoever made it. */
function resume(simulation: Simulation, snapshot: WorldSnapshot, localId: string | undefined): void {
  const { roster, inputs } = simulation;
  simulation.restoreAroundPlayers(snapshot);
  for (const userId of roster.ids()) inputs.release(userId);
  if (localId !== undefined) simulation.input(localId, simulation.localInput);
}
