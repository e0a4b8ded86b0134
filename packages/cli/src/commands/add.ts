import { existsSync } from "node:fs";
import { Command } from "commander";
import { readOwnManifest } from "../ownPackage.js";
import { isOurs, readManifest } from "../packs/manifest.js";
import {
  type InstallOptions,
  installDependencies,
  installOption,
  packageManagerOf,
} from "../project/installDependencies.js";
import { GAME_PACKAGES, vendorPackages } from "../project/vendorPackages.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

/** `jgengine add` */
export function addCommand(): Command {
  return new Command("add")
    .description("put the SDK into the project in this folder, or bring it to this version")
    .argument(
      "[packages...]",
      "such as `node` or `sql`, each with what it needs (default: those it has, or else a new game's)",
    )
    .addOption(installOption())
    .addOption(jsonOption())
    .action((names: string[], options: InstallOptions & JsonOptions) => {
      if (!existsSync("package.json")) {
        throw new Error("There is no package.json here. Run this in a project, or start one with `jgengine create`.");
      }
      const named = names.map((name) => (isOurs(name) ? name : `@jgengine/${name}`));
      const packages = vendorPackages(".", named.length > 0 ? named : hasSdk() ? [] : GAME_PACKAGES);
      const manager = packageManagerOf(".");
      if (options.install) installDependencies(".", manager);
      const { version } = readOwnManifest();
      printResult(options, { version, packages, installed: options.install }, () => [
        `Added ${Object.keys(packages).join(", ")} at ${version}. Commit the vendor folder.`,
        ...(options.install ? [] : [`Run \`${manager} install\` to finish.`]),
      ]);
    });
}

function hasSdk(): boolean {
  const { dependencies, devDependencies } = readManifest(".");
  return "@jgengine/core" in { ...dependencies, ...devDependencies };
}
