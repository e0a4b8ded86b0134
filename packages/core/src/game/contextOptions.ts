import type { ErrorReporter } from "../base/errors.js";
import type { GameContextContent } from "../state/content.js";
import type { GameDefinition } from "./defineGame.js";
import type { PersistConfig } from "./soloSave.js";

/** What a world is made from. */
export interface GameContextOptions {
  readonly definition: GameDefinition;
  /** Lookups that take the place of the definition's own. */
  readonly content?: GameContextContent;
  /** The local player, whom `ctx.player` names outside commands and hooks. */
  readonly player?: { readonly userId: string; readonly isNew?: boolean };
  /** Starts `ctx.rng`. Defaults to a secret in a hosted world, and otherwise to the game's name, so that runs repeat. */
  readonly seed?: string | number;
  /** Turns on `ctx.game.save`, or replaces parts of the game's `persist`. Its backend defaults to memory. */
  readonly save?: PersistConfig;
  /** Hears of each command, hook, system or listener that throws. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** The keys of `GameContextOptions`. */
export const CONTEXT_OPTIONS = ["definition", "content", "player", "seed", "save", "onError"];
