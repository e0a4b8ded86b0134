import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import type { AssetEntry } from "@jgengine/assets";
import { Command } from "commander";
import { formatTable } from "../format.js";
import { decodeText } from "../readText.js";
import { type JsonOptions, jsonOption, printResult, startProgress } from "../terminal.js";

interface Options extends JsonOptions {
  readonly out?: string;
  readonly credits?: string;
  readonly spec?: string;
  readonly basePath?: string;
  readonly props?: boolean;
  readonly check?: boolean;
}

const MARK = "Written by `jgengine assets`.";

/** `jgengine assets` */
export function assetsCommand(): Command {
  return new Command("assets")
    .description("check and measure a folder of models, textures, sounds and fonts, and write its typed catalog")
    .argument("[folder]", "where the files are", "public/assets")
    .option("--out <file>", "write the catalog as this TypeScript module, such as src/assets.ts")
    .option("--credits <file>", "write the licences and credits as this Markdown file")
    .option("--spec <file>", "the import spec (default: the folder's import.json)")
    .option("--base-path <url>", "where the folder is served (default: its path under `public`)")
    .option("--props", "add the built-in props to the catalog, as props/crate and so on")
    .option("--check", "write nothing, and fail if --out or --credits is out of date")
    .addOption(jsonOption())
    .action(importFolder);
}

async function importFolder(folder: string, options: Options): Promise<void> {
  if (options.out !== undefined && !/\.m?ts$/.test(options.out))
    throw new Error(`--out must end in .ts, which ${options.out} does not.`);
  // Only this command pays for loading glTF-Transform.
  const { buildCatalog, formatCatalogModule, formatCredits, listCredits } = await import("@jgengine/assets");
  const { importAssets } = await import("@jgengine/assets/node");
  const progress = startProgress("Importing");
  const onProgress = (path: string, done: number, total: number): void =>
    progress.update(`${done} of ${total}, ${path}`);
  const { entries, problems, skipped } = await importAssets(folder, { spec: options.spec, onProgress });
  progress.end();

  const { basePath = basePathOf(folder), props = false } = options;
  const catalog = buildCatalog({ entries, basePath, props });
  const credits = listCredits(catalog);
  const outputs = new Map<string, string>();
  if (options.out !== undefined) outputs.set(options.out, formatCatalogModule(catalog));
  if (options.credits !== undefined) outputs.set(options.credits, `<!-- ${MARK} -->\n\n${formatCredits(credits)}`);
  const changed = [...outputs].filter(([file, text]) => readOwn(file) !== text);
  if (!options.check) for (const [file, text] of changed) writeWhole(file, text);

  const names = changed.map(([file]) => file);
  const [written, stale] = options.check ? [[], names] : [names, []];
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const unlicensed = entries.filter(({ license }) => license === undefined).length;
  printResult(options, { basePath, entries, problems, skipped, credits, written, stale }, () => [
    ...(entries.length > 0
      ? formatTable([["Id", "Type", "Size in metres", "Clips"], ...entries.map(rowOf)]).map((row) => row.trimEnd())
      : []),
    ...problems.map(({ severity, path, message }) => `${severity}: ${path}: ${message}`),
    `Imported ${entries.length}, served from ${basePath}. Without a licence: ${unlicensed}. Skipped: ${skipped.length}.`,
    ...[...outputs.keys()].filter((file) => !names.includes(file)).map((file) => `${file} is up to date.`),
    ...written.map((file) => `Wrote ${file}.`),
    ...(options.out === undefined && !options.check ? ["Add `--out src/assets.ts` to write the catalog."] : []),
  ]);
  const failures = [
    ...(errors > 0 ? [`${folder} has ${errors === 1 ? "an error" : `${errors} errors`}.`] : []),
    ...stale.map((file) => `${file} is out of date. Run this without --check.`),
  ];
  if (failures.length > 0) throw new Error(failures.join(" "));
}

function rowOf({ id, format, dims, clips }: AssetEntry): string[] {
  const sides = dims ? [dims.footprint.w, dims.maxY - dims.minY, dims.footprint.d] : [];
  return [id, format, sides.map((side) => side.toFixed(2)).join(" x "), `${clips?.length ?? ""}`];
}

/** Vite serves `public` at the root. Any other folder is taken to be served under its own name. */
function basePathOf(folder: string): string {
  const steps = relative(".", folder).split(sep);
  const under = steps.includes("public") ? steps.slice(steps.indexOf("public") + 1) : [basename(resolve(folder))];
  return `/${encodeURI(under.join("/")).replace(/[#?]/g, encodeURIComponent)}`;
}

/** The text of an earlier run, with the line ends that it was written with. It throws for somebody else's file. */
function readOwn(file: string): string | null {
  if (!existsSync(file)) return null;
  const text = decodeText(readFileSync(file)).replaceAll("\r\n", "\n");
  if (text.trim() === "" || text.includes(MARK)) return text;
  throw new Error(`${file} was not written by this command, so it is left alone. Name another file, or delete it.`);
}

/** A dev server that is watching never sees half of it. */
function writeWhole(file: string, text: string): void {
  const scratch = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(scratch, text);
  renameSync(scratch, file);
}
