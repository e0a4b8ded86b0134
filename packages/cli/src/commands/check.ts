import { Command } from "commander";
import { type GameOptions, gameOption, loadGame } from "../loadGame.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

/** `jgengine check` */
export function checkCommand(): Command {
  return new Command("check")
    .description("validate a game's definition")
    .addOption(gameOption())
    .addOption(jsonOption())
    .action(async (options: GameOptions & JsonOptions) => {
      const { name } = await loadGame(options.game);
      printResult(options, { ok: true, name }, () => [`${name} is valid.`]);
    });
}
