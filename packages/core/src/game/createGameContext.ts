import { checkOptions } from "../base/checkOptions.js";
import { CONTEXT_OPTIONS, type GameContextOptions } from "./contextOptions.js";
import type { GameContext } from "./gameContextTypes.js";
import { SoloSimulation } from "./soloSimulation.js";

/**
 * Makes an empty world with a game's commands and systems installed. It runs no `onInit` and joins nobody, which suits
 * a JSON mirror or a test of one rule. To play a game, use `createHeadlessRunner`.
 */
export function createGameContext(options: GameContextOptions): GameContext {
  checkOptions("createGameContext", options, CONTEXT_OPTIONS);
  return new SoloSimulation(options).ctx;
}
