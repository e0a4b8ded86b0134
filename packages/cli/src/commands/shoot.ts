import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@jgengine/core/internal";
import { Command, InvalidArgumentError, Option } from "commander";
import type * as Playwright from "playwright-core";
import { wholeNumber } from "../numberArgument.js";
import { findChromium, HOW_TO_GET_CHROMIUM } from "../shoot/findChromium.js";
import { importTool } from "../shoot/importTool.js";
import { type OpenGame, openGame, type Shot, type ShotOptions } from "../shoot/openGame.js";
import { serveCapturePage } from "../shoot/serveCapturePage.js";
import { type JsonOptions, jsonOption, printResult, startProgress } from "../terminal.js";

interface Options extends ShotOptions, JsonOptions {
  readonly out: string;
}

/** A view that could not be reached has no `file`. */
interface Report extends Omit<Shot, "png"> {
  readonly view: string;
  readonly file: string | null;
}

/** Software draws the same pixels whatever the graphics card is, and where there is none. */
const BROWSER_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio"];
const [LEAST_SIDE, MOST_SIDE] = [16, 4096];

/** `jgengine shoot` */
export function shootCommand(): Command {
  return new Command("shoot")
    .description("take screenshots of the views that the game's capture names")
    .argument("[view...]", "the views to take (default: all)")
    .option("--out <folder>", "where the PNG files go", "shots")
    .addOption(
      new Option("--size <WxH>", "in pixels").argParser(parseSize).default({ width: 1280, height: 720 }, "1280x720"),
    )
    .addOption(new Option("--graphics <tier>", "the graphics tier").choices(["low", "medium", "high"]).default("high"))
    .option("--timeout <seconds>", "the longest wait for one view", wholeNumber(1, 3600), 120)
    .addOption(jsonOption())
    .action(shoot);
}

function parseSize(text: string): ShotOptions["size"] {
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if ([width, height].every((side) => side >= LEAST_SIDE && side <= MOST_SIDE)) return { width, height };
  throw new InvalidArgumentError(`It must be like 1280x720, with each side from ${LEAST_SIDE} to ${MOST_SIDE}.`);
}

async function shoot(asked: string[], options: Options): Promise<void> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(HOW_TO_GET_CHROMIUM);
  const { chromium } = await importTool<typeof Playwright>("playwright-core");
  const progress = startProgress("Taking screenshots");
  const page = await serveCapturePage();
  const reports: Report[] = [];
  let browser: Playwright.Browser | undefined;
  let game: OpenGame | undefined;
  try {
    browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS }).catch((error) => {
      throw new Error(`The browser ${executablePath} did not start: ${messageOf(error).split("\n")[0]}`);
    });
    game = await openGame(browser, page.url, options);
    for (const view of chooseViews(asked, await game.views())) {
      progress.update(view);
      game ??= await openGame(browser, page.url, options);
      reports.push(await take(game, view, options.out));
      await game.close();
      game = undefined;
    }
  } finally {
    await game?.close();
    await browser?.close();
    await page.close();
  }
  progress.end();
  if (options.json || reports.some(({ file }) => file)) printResult(options, reports, () => reports.flatMap(describe));
  const problems = reports.flatMap(({ view, problems }) => problems.map((problem) => `view "${view}": ${problem}`));
  if (problems.length > 0) throw new Error(problems.join("\n"));
}

/** The views to take, of those that a game has. */
export function chooseViews(asked: readonly string[], known: readonly string[]): readonly string[] {
  const unknown = asked.filter((name) => !known.includes(name)).map((name) => JSON.stringify(name));
  if (unknown.length > 0) throw new Error(`The game has no view ${unknown.join(" or ")}. It has: ${known.join(", ")}.`);
  return asked.length > 0 ? [...new Set(asked)] : known;
}

async function take(game: OpenGame, view: string, folder: string): Promise<Report> {
  try {
    const { png, ...shot } = await game.shoot(view);
    const file = join(folder, `${view}.png`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, png);
    return { view, file, ...shot };
  } catch (error) {
    return { view, file: null, metrics: {}, standIns: [], problems: [messageOf(error)] };
  }
}

function describe({ file, metrics, standIns }: Report): string[] {
  if (file === null) return [];
  const line = [file, ...Object.entries(metrics).map(([name, value]) => `${name}=${value}`)].join("  ");
  return standIns.length > 0 ? [line, `  Drawn as stand-ins, as they have no model: ${standIns.join(", ")}`] : [line];
}
