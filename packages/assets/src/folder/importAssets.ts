import { readFile, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { checkOptions, checkString } from "@jgengine/core/internal";
import type { AssetEntry, AssetProblem } from "../assetTypes.js";
import { claimedType } from "../fileTypes/classifyAsset.js";
import { type ImportRule, type ImportSpec, readImportSpec } from "../importSpec.js";
import { matcherOf } from "../matcherOf.js";
import { detailsOf, fitOf, mergeRules } from "./applyRules.js";
import { assignIds, type Unnamed } from "./assignIds.js";
import { type FileFacts, inspectFile } from "./inspectFile.js";
import { listFiles } from "./listFiles.js";

/** How a folder is imported. */
export interface ImportOptions {
  /** The path of an import spec. Defaults to the folder's `import.json`, if it has one. */
  readonly spec?: string;
  /** Is called before each file. */
  onProgress?(path: string, done: number, total: number): void;
}

/** What a folder holds. */
export interface ImportResult {
  /** In the order of their paths. */
  readonly entries: readonly AssetEntry[];
  readonly problems: readonly AssetProblem[];
  /** The files that are no assets, such as notes, or that the spec ignores. */
  readonly skipped: readonly string[];
}

const SPEC_NAME = "import.json";

/**
 * Checks and measures every file under a folder. A bad file is a problem and the rest still import; only a missing
 * folder or a broken spec throws. Apart from `spec`, nothing outside the folder is read.
 * @capability Measure and check a folder of models, textures and sounds
 */
export async function importAssets(root: string, options: ImportOptions = {}): Promise<ImportResult> {
  checkOptions("importAssets", options, ["spec", "onProgress"]);
  const found = await stat(checkString("The folder", root)).catch(() => null);
  if (!found?.isDirectory())
    throw new Error(found ? `${root} is a file. Give its folder.` : `There is no folder ${root}.`);
  const folder = { root, files: await listFiles(root), buffers: new Set<string>() };
  const ownSpec = [...folder.files].find(([path, fault]) => !fault && path.toLowerCase() === SPEC_NAME)?.[0];
  const specFile = options.spec ?? (ownSpec && join(root, ownSpec));
  const specPath = specFile ? relative(root, specFile).replaceAll(sep, "/") : "";
  const { spec, lines } = specFile ? await loadSpec(specFile) : { spec: {} as ImportSpec, lines: [] };
  const rules = (spec.rules ?? []).map((rule) => ({ rule, matches: matcherOf(rule.match) }));
  const ruleFor = (path: string): Partial<ImportRule> =>
    mergeRules(rules.filter(({ matches }) => matches(path)).map(({ rule }) => rule));
  const ignored = (spec.ignore ?? []).map(matcherOf);

  const paths = [...folder.files.keys()].filter((path) => path !== specPath);
  const facts = new Map<string, FileFacts>();
  for (const [done, path] of paths.entries()) {
    options.onProgress?.(path, done, paths.length);
    const isIgnored = ignored.some((matches) => matches(path));
    facts.set(path, isIgnored ? { faults: [] } : await inspectFile(path, folder, fitOf(ruleFor(path))));
  }

  const [unnamed, problems, skipped]: [Unnamed[], AssetProblem[], string[]] = [[], [], []];
  for (const [path, file] of facts) {
    if (folder.buffers.has(path)) continue;
    for (const fault of file.faults) problems.push({ path, severity: "error", ...fault });
    if (!file.type && file.faults.length === 0) skipped.push(path);
    if (!file.type) continue;
    const claimed = claimedType(path);
    // A font named .otf may rightly hold TrueType outlines.
    const isAllowed = claimed?.format === "otf" && file.type.format === "ttf";
    if (claimed && claimed.format !== file.type.format && !isAllowed) {
      const message = `It is named as ${claimed.format.toUpperCase()}, and was imported as the ${file.type.format.toUpperCase()} that it is.`;
      problems.push({ path, severity: "warning", reason: "wrong-extension", message });
    }
    unnamed.push({ path, ...file.type, ...detailsOf(file, ruleFor(path)) });
  }
  for (const [index, { rule, matches }] of rules.entries()) {
    if (paths.some(matches)) continue;
    const message = `The rule on line ${lines[index]} is for ${JSON.stringify(rule.match)}, which matches no file.`;
    problems.push({ path: specPath, severity: "error", reason: "unused-rule", message });
  }
  for (const pattern of (spec.ignore ?? []).filter((_, index) => !paths.some(ignored[index]))) {
    // What is ignored is often kept out of version control too, so this must not fail a check.
    const message = `It ignores ${JSON.stringify(pattern)}, which matches no file.`;
    problems.push({ path: specPath, severity: "warning", reason: "unused-rule", message });
  }
  return { entries: assignIds(unnamed, problems), problems, skipped };
}

async function loadSpec(file: string): Promise<ReturnType<typeof readImportSpec>> {
  const text = await readFile(file, "utf8").catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read the import spec ${file} (${cause.code}).`, { cause });
  });
  const read = readImportSpec(text);
  if (read.issues.length === 0) return read;
  throw new Error(read.issues.map(({ line, message }) => `${file}:${line}: ${message}`).join("\n"));
}
