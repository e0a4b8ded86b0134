import { Command } from "commander";
import { addCommand } from "./commands/add.js";
import { assetsCommand } from "./commands/assets.js";
import { changelogCommand } from "./commands/changelog.js";
import { checkCommand } from "./commands/check.js";
import { createCommand } from "./commands/create.js";
import { editorCommand } from "./commands/editor.js";
import { loadtestCommand } from "./commands/loadtest.js";
import { replayCommand } from "./commands/replay.js";
import { shootCommand } from "./commands/shoot.js";
import { skillsCommand } from "./commands/skills.js";
import { worldCommand } from "./commands/world.js";
import { readOwnManifest } from "./ownPackage.js";
import { reportFailure } from "./terminal.js";

const COMMANDS = [
  createCommand,
  addCommand,
  skillsCommand,
  checkCommand,
  assetsCommand,
  editorCommand,
  changelogCommand,
  worldCommand,
  replayCommand,
  loadtestCommand,
  shootCommand,
];

const { version, description } = readOwnManifest();
const program = new Command("jgengine").description(description).version(version);
for (const command of COMMANDS) program.addCommand(command());

// A reader such as `head` may stop listening, which is no fault of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await program.parseAsync().catch(reportFailure);
