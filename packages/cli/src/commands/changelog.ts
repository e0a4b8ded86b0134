import { existsSync } from "node:fs";
import { CHANGELOG, VERSION } from "@jgengine/core";
import { Command } from "commander";
import { readManifest } from "../packs/manifest.js";
import { describeUpgrade, planUpgrade } from "../project/planUpgrade.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

const INSTALLED_CORE = "node_modules/@jgengine/core";

/** `jgengine changelog` */
export function changelogCommand(): Command {
  return new Command("changelog")
    .description("print the steps that upgrade a game from one version to another")
    .option("--from <version>", "the version that it has (default: the one installed here, if any)")
    .option("--to <version>", "the version that it should have", VERSION)
    .addOption(jsonOption())
    .action((options: { from?: string; to: string } & JsonOptions) => {
      const from = options.from ?? (existsSync(INSTALLED_CORE) ? readManifest(INSTALLED_CORE).version : "0.0.0");
      printResult(options, planUpgrade(CHANGELOG, from, options.to), describeUpgrade);
    });
}
