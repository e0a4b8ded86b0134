import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { Command, Option } from "commander";
import { type InstallOptions, installDependencies, installOption } from "../project/installDependencies.js";
import { installSkills, SKILLS_FOLDER } from "../project/installSkills.js";
import { BUILDER_PACKAGES, EDITING_PACKAGES, GAME_PACKAGES, vendorPackages } from "../project/vendorPackages.js";
import {
  BUILDER_SHAPE,
  choicesOf,
  slugOf,
  TEMPLATE_PARTS,
  type TemplateChoices,
  writeTemplate,
} from "../project/writeTemplate.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

/** `jgengine create` */
export function createCommand(): Command {
  const part = (name: keyof TemplateChoices, description: string, usual: string): Option =>
    new Option(`--${name} <${name}>`, description).choices(choicesOf(name)).default(usual);
  return new Command("create")
    .description("write a new game into a folder, and install it")
    .argument("<name>", "the folder, which must be new or empty; its name is the game's title")
    .addOption(
      part("shape", "a shared world on a server, land to build on with Convex, or one player in a page", "hosted"),
    )
    .addOption(part("scene", "a small game to change, or only the ground and the player", "starter"))
    .addOption(part("ground", "the lie of the land", "terrain"))
    .addOption(part("player", "the player's model", "scout"))
    .addOption(installOption())
    .addOption(jsonOption())
    .action((name: string, options: TemplateChoices & InstallOptions & JsonOptions, command: Command) => {
      const isBuilder = options.shape === BUILDER_SHAPE;
      const unused = TEMPLATE_PARTS.find((part) => part !== "shape" && command.getOptionValueSource(part) === "cli");
      if (isBuilder && unused) throw new Error(`A ${BUILDER_SHAPE} has no 3D scene, so it takes no --${unused}.`);
      const folder = checkFolder(name);
      const title = basename(folder);
      console.error(`Writing ${title}...`);
      writeGame(folder, title, options);
      if (options.install) installDependencies(folder, "npm");
      const path = relative(".", folder);
      const play = isBuilder
        ? ["npx convex dev --once", "npx convex env set ALLOW_ANONYMOUS true", "npm run dev"]
        : ["npm run dev"];
      const steps = [path && `cd ${quoted(path)}`, !options.install && "npm install", ...play].filter(Boolean);
      printResult(options, { folder, name: slugOf(title), installed: options.install }, () => [
        `Created ${title}. To play it:\n`,
        ...steps.map((step) => `  ${step}`),
      ]);
    });
}

function checkFolder(name: string): string {
  if (name.trim() === "") throw new Error("A game needs a name.");
  const folder = resolve(name);
  const sign = /[#?%*\p{Cc}]/u.exec(folder)?.[0];
  if (sign) throw new Error(`Vite cannot build in ${folder}, because its path has "${sign}". Choose another.`);
  if (!existsSync(folder)) return folder;
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is a file. Choose another name.`);
  if (readdirSync(folder).length === 0) return folder;
  throw new Error(`${folder} already has files. Choose another name, or run \`jgengine add\` there.`);
}

/** A failure leaves the folder empty, so that the same command can be run again. */
function writeGame(folder: string, title: string, choices: TemplateChoices): void {
  mkdirSync(folder, { recursive: true });
  try {
    writeTemplate(folder, title, choices);
    if (choices.shape === BUILDER_SHAPE) vendorPackages(folder, BUILDER_PACKAGES);
    else vendorPackages(folder, GAME_PACKAGES, EDITING_PACKAGES);
    installSkills(join(folder, SKILLS_FOLDER), { all: true });
  } catch (error) {
    for (const entry of readdirSync(folder)) rmSync(join(folder, entry), { recursive: true });
    throw error;
  }
}

function quoted(path: string): string {
  if (/^[\p{L}\p{N}_./-]+$/u.test(path)) return path;
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
