import { resolve } from "node:path";
import { Command } from "commander";
import { installSkills, SKILLS_FOLDER } from "../project/installSkills.js";
import { type JsonOptions, jsonOption, printResult } from "../terminal.js";

/** `jgengine skills` */
export function skillsCommand(): Command {
  return new Command("skills")
    .description("install the basic skills for coding agents, and refresh those already there")
    .option("--all", "install every skill", false)
    .option("--dir <folder>", "where your agent looks for skills", SKILLS_FOLDER)
    .addOption(jsonOption())
    .action((options: { all: boolean; dir: string } & JsonOptions) => {
      const result = { folder: resolve(options.dir), ...installSkills(options.dir, options) };
      printResult(options, result, ({ installed, others }) => [
        `Installed ${installed.join(", ")} in ${options.dir}.`,
        ...(others.length > 0 ? [`--all adds ${others.join(", ")}.`] : []),
      ]);
    });
}
