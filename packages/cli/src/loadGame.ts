import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { defineGame, type GameDefinition, type GameDefinitionConfig } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { parseEditorDocument } from "@jgengine/core/scene";
import { Option } from "commander";

const USUAL_FILES = ["src/rules/game.ts", "src/game.ts", "game.ts"];

/** What `gameOption` adds to a command's options. */
export interface GameOptions {
  readonly game?: string;
}

/** The `--game` of a command that needs a game's rules. */
export function gameOption(): Option {
  return new Option("--game <file>", `the module that exports \`game\` (default: ${USUAL_FILES.join(", or ")})`);
}

/** The first of the usual files of rules that the working folder has. */
export function findGameFile(): string | undefined {
  return USUAL_FILES.find((file) => existsSync(file));
}

/** Runs a TypeScript or JavaScript module, and gives the checked definition that it exports as `game` or by default. */
export async function loadGame(file: string | undefined = findGameFile()): Promise<GameDefinition> {
  if (file === undefined) {
    throw new Error(`There is no ${USUAL_FILES.join(", ")} here. Run this in a game's folder, or give --game <file>.`);
  }
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { interopDefault: false, fsCache: false, jsx: { runtime: "automatic" } });
  try {
    const module = await jiti.import<{ game?: GameDefinitionConfig; default?: GameDefinitionConfig }>(resolve(file));
    const game = module.game ?? module.default;
    if (game === undefined) throw new Error("It must export its definition as `game`, or by default.");
    const fault = game.scene && sceneFault(file);
    if (fault) throw new Error(fault);
    return defineGame(game);
  } catch (cause) {
    const message = messageOf(cause);
    const fault = /a broken scene|scene\.json/.test(message) && sceneFault(file);
    throw new Error(`Cannot load the game in ${file}: ${fault || message}`, { cause });
  }
}

/** What is wrong with the `scene.json` beside some rules, or above them. An import of it knows no lines or repeated keys. */
function sceneFault(rules: string): string | undefined {
  const file = [".", ".."].map((way) => join(dirname(rules), way, "scene.json")).find((path) => existsSync(path));
  const parsed = file === undefined ? undefined : parseEditorDocument(readFileSync(file, "utf8"));
  return parsed?.ok === false ? `${file} is broken. ${parsed.detail}` : undefined;
}
