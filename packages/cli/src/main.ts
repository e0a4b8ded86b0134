import { Command } from "commander";
import { readOwnManifest } from "./ownPackage.js";
import { reportFailure } from "./terminal.js";

/** Only the one that is asked for is loaded, since together they import most of the SDK. */
const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  create: async () => (await import("./commands/create.js")).createCommand(),
  add: async () => (await import("./commands/add.js")).addCommand(),
  skills: async () => (await import("./commands/skills.js")).skillsCommand(),
  check: async () => (await import("./commands/check.js")).checkCommand(),
  assets: async () => (await import("./commands/assets.js")).assetsCommand(),
  editor: async () => (await import("./commands/editor.js")).editorCommand(),
  changelog: async () => (await import("./commands/changelog.js")).changelogCommand(),
  world: async () => (await import("./commands/world.js")).worldCommand(),
  replay: async () => (await import("./commands/replay.js")).replayCommand(),
  loadtest: async () => (await import("./commands/loadtest.js")).loadtestCommand(),
  shoot: async () => (await import("./commands/shoot.js")).shootCommand(),
};

const { version, description } = readOwnManifest();
const program = new Command("jgengine").description(description).version(version);
const asked = process.argv[2];
for (const name of Object.hasOwn(COMMANDS, asked) ? [asked] : Object.keys(COMMANDS))
  program.addCommand(await COMMANDS[name]());

// A reader such as `head` may stop listening, which is no fault of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await program.parseAsync().catch(reportFailure);
