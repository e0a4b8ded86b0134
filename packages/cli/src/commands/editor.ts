import { existsSync, statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { Command, Option } from "commander";
import type { EditedProject } from "../editor/serveEditor.js";
import { wholeNumber } from "../numberArgument.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

const USUAL_FILES = ["src/scene.json", "scene.json"];

interface EditorOptions extends JsonOptions {
  readonly assets?: string;
  readonly port: number;
  readonly run?: string;
}

/** `jgengine editor` */
export function editorCommand(): Command {
  const run = new Option("--run <file>", "apply the JSON commands in a file, or in standard input for -, and exit");
  return new Command("editor")
    .description("edit a scene document in the browser, or by commands without one")
    .argument("[scene]", `its file, which need not exist yet (default: ${USUAL_FILES.join(", or ")})`)
    .option("--assets <folder>", "the models to place, and where imports go (default: public/assets)")
    .option("--port <number>", "the port on 127.0.0.1, or 0 for any free one", wholeNumber(0, 65_535), 3100)
    .addOption(run.conflicts(["assets", "port"]))
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: EditorOptions) => {
      const project = projectOf(file, options.assets);
      if (options.run !== undefined) {
        const { runCommands } = await import("../editor/runCommands.js");
        printResult(options, await runCommands(project, options.run), ({ path, changed, created }) => [
          changed ? `Saved ${path}.` : `Nothing in ${path} changed.`,
          ...(created.length > 0 ? [`Added ${created.join(", ")}.`] : []),
        ]);
        return;
      }
      const { serveEditor } = await import("../editor/serveEditor.js");
      const { port } = (await serveEditor(project, options.port)).address() as AddressInfo;
      printResult(options, { url: `http://127.0.0.1:${port}`, scene: project.scene }, ({ url, scene }) => [
        `Editing ${relative(".", scene)}${existsSync(scene) ? "" : ", which the first save makes,"} at ${url}`,
        "Ctrl+C stops it.",
      ]);
    });
}

/** The project is the working folder, or the scene's own if the scene is outside that. */
function projectOf(file: string | undefined, assets: string | undefined): EditedProject {
  const usual = USUAL_FILES.find((path) => existsSync(path)) ?? (existsSync("src") ? "src/scene.json" : "scene.json");
  const scene = resolve(file ?? usual);
  if (statSync(scene, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${file ?? usual} is a folder. Name the scene's file, such as scene.json.`);
  }
  if (assets !== undefined && !statSync(assets, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`There is no folder ${assets}.`);
  }
  const way = relative(".", scene);
  const root = way.split(sep)[0] === ".." || isAbsolute(way) ? dirname(scene) : resolve(".");
  return { root, scene, assets: assets && resolve(assets) };
}
