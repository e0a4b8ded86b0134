import { createHeadlessRunner, type GameDefinition } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { findSceneTypos } from "@jgengine/core/scene";
import { Command } from "commander";
import { type GameOptions, gameOption, loadGame } from "../loadGame.js";
import { ART_DIRECTION_FILE, type ArtDirection, readArtDirection } from "../project/readArtDirection.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

const TRIAL_SECONDS = 2;

/** `jgengine check` */
export function checkCommand(): Command {
  return new Command("check")
    .description("validate a game's definition, run it briefly, and say if its art direction is blank")
    .addOption(gameOption())
    .addOption(jsonOption())
    .action(async (options: GameOptions & JsonOptions) => {
      const game = await loadGame(options.game);
      const problems = tryOut(game);
      const warnings = findSceneTypos(game);
      const artDirection = readArtDirection();
      const ok = problems.length === 0;
      printResult(options, { ok, name: game.name, problems, warnings, artDirection }, () => [
        ok ? `${game.name} is valid.` : `${game.name} fails when it runs:`,
        ...problems.map((problem) => `  ${problem}`),
        ...warnings.map((warning) => `Warning: ${warning}`),
        describeArt(artDirection),
      ]);
      if (!ok) process.exitCode = 1;
    });
}

/** What goes wrong when a new world starts and one player stands in it. */
function tryOut(game: GameDefinition): string[] {
  const problems = new Set<string>();
  const onError = (error: unknown, source: string): void => void problems.add(`${source}: ${messageOf(error)}`);
  try {
    // Without `persist`, so that a save of the game's own is never touched.
    const runner = createHeadlessRunner({ definition: { ...game, persist: false }, onError });
    const hz = typeof game.simulation.hz === "number" ? game.simulation.hz : 30;
    for (let step = 0; step < TRIAL_SECONDS * hz; step++) runner.step(1 / hz);
  } catch (error) {
    onError(error, "start");
  }
  return [...problems];
}

function describeArt({ status, emptySections }: ArtDirection): string {
  return {
    missing: `There is no ${ART_DIRECTION_FILE}.`,
    blank: `${ART_DIRECTION_FILE} is still the blank template.`,
    partial: `${ART_DIRECTION_FILE} has nothing under ${emptySections.join(", ")}.`,
    written: `${ART_DIRECTION_FILE} is written.`,
  }[status];
}
