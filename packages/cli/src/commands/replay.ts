import { createReadStream, statSync } from "node:fs";
import { messageOf } from "@jgengine/core/internal";
import { type ReplayResult, replayRecording } from "@jgengine/core/runtime/replay";
import { Command } from "commander";
import { formatCount } from "../format.js";
import { type GameOptions, gameOption, loadGame } from "../loadGame.js";
import { wholeNumber } from "../numberArgument.js";
import { type JsonOptions, jsonOption, printResult, startProgress } from "../terminal.js";

interface Options extends GameOptions, JsonOptions {
  readonly until?: number;
  readonly state?: boolean;
}

const MAX_FAILURES = 20;
const ENDINGS = {
  complete: "",
  "cut-off": " The recording is cut off there: its host died, or is still writing it.",
  stopped: " It stopped there, as asked.",
};

/** `jgengine replay` */
export function replayCommand(): Command {
  return new Command("replay")
    .description("run a recording through a game's rules, and find the first tick that differs")
    .argument("<file...>", "a recording, or several parts of one")
    .addOption(gameOption())
    .option("--until <tick>", "stop after this tick", wholeNumber(0))
    .addOption(jsonOption())
    .option("--state", "print JSON that also has the world as it is where the replay ends")
    .action(replay);
}

async function replay(files: string[], options: Options): Promise<void> {
  // A shell puts part 10 before part 2.
  const parts = [...files].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const totalBytes = parts.reduce((sum, file) => sum + sizeOf(file), 0);
  const game = await loadGame(options.game);
  const progress = startProgress("Replaying");
  async function* read(): AsyncGenerator<string> {
    let done = 0;
    for (const file of parts) {
      const stream = createReadStream(file, "utf8");
      for await (const piece of stream) {
        progress.update(`${Math.floor((100 * (done + stream.bytesRead)) / Math.max(totalBytes, 1))}%`);
        yield piece;
      }
      done += stream.bytesRead;
    }
  }
  const failures = new Map<string, string>();
  const onError = (error: unknown, source: string): void => {
    if (!failures.has(source) && failures.size < MAX_FAILURES) failures.set(source, messageOf(error));
  };
  const result = await replayRecording({ game, recording: read(), untilTick: options.until, onError });
  progress.end();

  const state = options.state && "ctx" in result ? result.ctx.sim.snapshot().world : undefined;
  const report = {
    ...result,
    ctx: undefined,
    failures: [...failures].map(([source, message]) => ({ source, message })),
    state,
  };
  const lines = [
    ...describe(result),
    ...[...failures].map(([source, message]) => `The game failed in ${source}: ${message}`),
  ];
  const json = options.json || options.state;
  if (json || lines.length > 0) printResult({ json }, report, () => lines);
  if (!result.ok) throw new Error(`${result.reason}: ${result.detail.replace(/ Give the text of a .*/, "")}`);
}

function describe(result: ReplayResult): string[] {
  if (!result.ok) return [];
  const { ticks, tick, hash, ending, warnings } = result;
  return [`${formatCount(ticks)} ticks agree, up to tick ${tick}.${ENDINGS[ending]}`, `Hash: ${hash}`, ...warnings];
}

function sizeOf(file: string): number {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Error(`There is no file ${file}.`);
  if (found.isDirectory()) throw new Error(`${file} is a folder. Give one of the .jsonl files in it.`);
  return found.size;
}
