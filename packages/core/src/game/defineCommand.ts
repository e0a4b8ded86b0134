import { type CommandDefinition, checkCommand } from "../sim/commandRegistry.js";
import type { GameContext } from "./gameContextTypes.js";

/** A command of a game. `TRaw` is what callers send, and `TInput` what its schema or decoder makes of that. */
export type GameCommand<TInput = unknown, TRaw = TInput> = CommandDefinition<GameContext, TInput, TRaw>;

/** A game's commands by name. */
export type GameCommandMap = Readonly<Record<string, GameCommand>>;

/** The arguments that follow a command's name in `run`. Input that may be undefined may be left out. */
export type CommandArguments<TCommand> =
  TCommand extends GameCommand<infer _, infer TRaw> ? (undefined extends TRaw ? [input?: TRaw] : [input: TRaw]) : never;

/**
 * Checks a command, and types its functions by its `input` schema. `ctx.player` is whoever runs it.
 * @capability Let a player do something, with checked input
 */
export function defineCommand<TInput = unknown, TRaw = TInput>(
  command: GameCommand<TInput, TRaw>,
): GameCommand<TInput, TRaw> {
  checkCommand("defineCommand", command);
  return command;
}
