import { defineGame, type GameDefinition } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { Command, InvalidArgumentError } from "commander";
import { findGameFile, type GameOptions, gameOption, loadGame } from "../loadGame.js";
import { describeFaults, describeReport } from "../loadtest/describeReport.js";
import type { BotCommand } from "../loadtest/startBot.js";
import { wholeNumber } from "../numberArgument.js";
import { readText } from "../readText.js";
import { type JsonOptions, jsonOption, printResult, startProgress } from "../terminal.js";

interface Options extends GameOptions, JsonOptions {
  readonly bots: number;
  readonly seconds: number;
  readonly joinRate: number;
  readonly gameId?: string;
  readonly serverId?: string;
  readonly firstCommand?: string;
  readonly firstInput?: Options["input"];
  readonly command?: string;
  readonly input?: { readonly value: unknown };
  readonly tokens?: string;
}

/** `jgengine loadtest` */
export function loadtestCommand(): Command {
  return new Command("loadtest")
    .description("join a server of yours with walking bots, and report latencies and bytes")
    .argument("<url>", "its ws:// or wss:// address, or that of its page, which has the socket at ws beside it")
    .option("--bots <count>", "how many", wholeNumber(1, 10_000), 10)
    .option("--seconds <count>", "how long to measure, once all have joined", wholeNumber(1, 86_400), 10)
    .option("--join-rate <count>", "the bots that join in a second", wholeNumber(1, 10_000), 20)
    .addOption(gameOption())
    .option("--game-id <id>", "the game to ask for (default: its name); with this, the rules are not needed")
    .option("--server-id <id>", "the world to join (default: the game's id)")
    .option("--first-command <name>", "a command that each bot runs once it has joined")
    .option("--first-input <json>", "that command's input", parseInput)
    .option("--command <name>", "a command that each bot runs about once a second")
    .option("--input <json>", "that command's input", parseInput)
    .option("--tokens <file>", "a token for each bot, one a line (default: they join as guests)")
    .addOption(jsonOption())
    .addHelpText("after", "\nBots are real players: the world keeps whatever it stores of a player who has left.")
    .action(loadtest);
}

async function loadtest(address: string, options: Options): Promise<void> {
  const { bots, seconds, joinRate: joinsPerSecond, serverId } = options;
  const url = socketUrlOf(address);
  const firstCommand = commandOf(options.firstCommand, options.firstInput, "--first-");
  const command = commandOf(options.command, options.input, "--");
  const tokens = options.tokens === undefined ? undefined : await readTokens(options.tokens, bots);
  const game = await gameOf(options);
  const { gameId = game.name } = options;
  const { runLoadTest } = await import("../loadtest/runLoadTest.js");

  // The first Ctrl+C ends the run with a report, and takes the bots out. A second ends the process.
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  const progress = startProgress("Testing");
  const test = { url, game, gameId, serverId, firstCommand, command, bots, joinsPerSecond, seconds, tokens };
  const report = await runLoadTest(test, progress, interruption.signal);
  progress.end();
  printResult(options, report, describeReport);
  if (!report.ok) throw new Error(describeFaults(report));
  if (interruption.signal.aborted) throw new Error("The test was interrupted.");
}

/** Bots run no rules, so a name will do for a game that is at its first version. */
async function gameOf({ game: file = findGameFile(), gameId }: Options): Promise<GameDefinition> {
  if (file !== undefined) return loadGame(file);
  if (gameId !== undefined) return defineGame({ name: gameId });
  throw new Error("Which game? Run this in its folder, or give --game <file> or --game-id <id>.");
}

function socketUrlOf(address: string): string {
  if (!/^(ws|http)s?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Error(`The address must be like http://127.0.0.1:3000 or wss://game.example/ws, not ${address}.`);
  }
  const url = new URL(address);
  url.hash = "";
  return url.protocol.startsWith("ws") ? url.href : new URL("ws", url).href.replace(/^http/, "ws");
}

function commandOf(name: string | undefined, input: Options["input"], prefix: string): BotCommand | undefined {
  if (name === undefined && input) throw new Error(`${prefix}input needs ${prefix}command.`);
  return name === undefined ? undefined : { name, input: input?.value };
}

function parseInput(text: string): Options["input"] {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON: ${messageOf(error)}`);
  }
}

async function readTokens(file: string, bots: number): Promise<string[]> {
  const lines = (await readText(file)).split(/[\r\n]/);
  const tokens = [...new Set(lines.map((line) => line.trim()))].filter(Boolean);
  if (tokens.length >= bots) return tokens;
  throw new Error(`${bots} bots need as many different tokens, and ${file} has ${tokens.length}.`);
}
