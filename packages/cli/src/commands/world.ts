import { messageOf } from "@jgengine/core/internal";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { exportWorld, importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { Command } from "commander";
import { formatBytes } from "../format.js";
import { type GameOptions, loadGame } from "../loadGame.js";
import { readText } from "../readText.js";
import { type JsonOptions, jsonOption, printResult, startProgress } from "../terminal.js";
import { examineWorlds } from "../world/examineWorlds.js";
import { findWorlds, namesOf, type WorldIds, withWorlds } from "../world/openWorlds.js";
import { describeSummary, summarizeWorld } from "../world/summarizeWorld.js";
import { writeExport } from "../world/writeExport.js";

type Options = WorldIds & JsonOptions;

const STORE = "a folder of saves, one world's file, or a postgres:// URL";

/** `jgengine world` */
export function worldCommand(): Command {
  const world = new Command("world").description("inspect, verify, export and import saved worlds");
  const reader = (name: string, description: string): Command =>
    world
      .command(name)
      .description(description)
      .argument("<store>", STORE)
      .option("--game-id <id>", "only the worlds of this game")
      .option("--server-id <id>", "only the worlds with this serverId")
      .addOption(jsonOption())
      .addHelpText("after", "\nIt changes nothing in the store, and is safe beside a running server.");

  reader("inspect", "say what each world holds").action(inspect);
  reader("verify", "check each world against its checksums")
    .option("--game <file>", "also boot each world of this game in memory, with its migrations")
    .action(verify);
  reader("export", "write one world to a JSON file")
    .argument("<file>", "the file to write, or - for standard output")
    .option("--overwrite", "replace the file if it exists")
    .action(exportOne);
  world
    .command("import")
    .description("put an exported world into a store")
    .argument("<file>", "an export, or - for standard input")
    .argument("<store>", "a folder of saves, or a postgres:// URL")
    .requiredOption("--game-id <id>", "the game that the world is of")
    .option("--server-id <id>", "the world's serverId (default: the game's id)")
    .option("--overwrite", "replace the world if the store has it")
    .option("--edited", "take an export that was changed by hand, despite its checksum")
    .addOption(jsonOption())
    .action(importOne);
  return world;
}

function inspect(location: string, options: Options): Promise<void> {
  return examineWorlds(location, options, {
    examine: summarizeWorld,
    describe: (name, summary) => [name, ...describeSummary(summary).map((line) => line && `  ${line}`), ""],
  });
}

async function verify(location: string, options: Options & GameOptions): Promise<void> {
  const game = options.game === undefined ? undefined : await loadGame(options.game);
  const { gameId = game?.name } = options;
  await examineWorlds(
    location,
    { ...options, gameId },
    {
      examine({ revision, snapshot }) {
        const missing = ["entities", "stats", "store", "tables"].find((part) => !Object.hasOwn(snapshot, part));
        if (missing) throw new Error(`It is not a whole world: it has no "${missing}".`);
        if (game) createHostedGameRunner({ definition: game, restore: snapshot, revision });
        return { revision };
      },
      describe: (name, { revision }) => [
        `${name} is sound at revision ${revision}${game ? `, and boots in version ${game.version} of ${game.name}` : ""}.`,
      ],
    },
  );
}

async function exportOne(location: string, file: string, options: Options & { overwrite?: boolean }): Promise<void> {
  if (/\.jgw(\.journal-\d+)?$/i.test(file)) throw new Error(`${file} is the name of a save. An export is JSON.`);
  const { name, text } = await withWorlds(location, async (store) => {
    const found = await findWorlds(store, options);
    if (found.length > 1) throw new Error(`Choose one world with --game-id and --server-id: ${namesOf(found)}.`);
    const [{ name, read }] = found;
    const progress = startProgress(`Exporting ${name}`);
    const text = await exportWorld({ load: read, save: () => Promise.reject(new Error("An export only reads.")) });
    progress.end();
    return { name, text };
  });
  if (file === "-") return void process.stdout.write(`${text}\n`);
  await writeExport(file, text, options.overwrite === true);
  const bytes = Buffer.byteLength(text);
  printResult(options, { ok: true, name, file, bytes }, () => [`Wrote ${name} to ${file} (${formatBytes(bytes)}).`]);
}

async function importOne(
  file: string,
  location: string,
  options: Options & { gameId: string; overwrite?: boolean; edited?: boolean },
): Promise<void> {
  const { gameId, serverId = gameId, overwrite, edited } = options;
  if (gameId === "" || serverId === "") throw new Error("--game-id and --server-id cannot be empty.");
  if (/\.jgw$/i.test(location)) throw new Error(`Import into the folder that holds ${location}, not into the file.`);
  await withWorlds(location, async ({ label, persistence }) => {
    const text = await readText(file);
    const progress = startProgress(`Importing ${file}`);
    await importWorld(persistence.store({ gameId, serverId }), text, { overwrite, edited }).catch((cause) => {
      throw new Error(messageOf(cause).replace(/(?<=[Pp]ass )(overwrite|edited): true/, "--$1"), { cause });
    });
    progress.end();
    printResult(options, { ok: true, gameId, serverId }, () => [
      `Imported the world ${JSON.stringify(serverId)} of ${JSON.stringify(gameId)} into ${label}.`,
    ]);
  });
}
