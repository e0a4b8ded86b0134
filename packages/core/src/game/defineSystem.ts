import { checkSystem, type System } from "../sim/systems.js";
import type { GameContext } from "./gameContextTypes.js";

/** A part of a game's rules, for `defineGame({ systems })`. */
export type SystemDefinition = System<GameContext>;

/**
 * Checks a system. It must keep its state in the world, in stores or entities, so that the state is saved and undone.
 * @capability Run rules in every step, or at a rate
 */
export function defineSystem(system: SystemDefinition): SystemDefinition {
  return checkSystem(system);
}
