import { checkChoice, checkList, checkOptions, isPlainObject, messageOf, readJsonLines } from "@jgengine/core/internal";
import {
  type AssetSpace,
  type ModelBounds,
  parseAssetSpace,
  validateAssetSpace,
} from "@jgengine/core/scene/assetSpace";
import { checkBoxes } from "./checkBoxes.js";
import type { BoxFit } from "./gltf/fitBoxes.js";

/** What is so of the files that a pattern matches. Later rules win, field by field, and within `space` too. */
export interface ImportRule {
  /** A file or a folder, from the asset folder. `*` is any part of a name, and `**` any depth of folders. */
  readonly match: string;
  /** In place of the id that comes from the path of a single file. */
  readonly id?: string;
  /** For the models among them. */
  readonly space?: AssetSpace;
  /**
   * What is solid of those models, in place of one box: fitted, or listed in metres as they are drawn.
   * @capability Walk through a model's doorway, or up its stairs
   */
  readonly boxes?: "fit" | BoxFit | readonly ModelBounds[];
  readonly license?: string;
  /** Defaults to a model's own `asset.copyright`. */
  readonly credit?: string;
  readonly source?: string;
  /** For people. Nothing reads it. */
  readonly note?: string;
}

/** What a folder's files cannot say for themselves. It is the content of `import.json`. */
export interface ImportSpec {
  readonly version?: 1;
  /** Patterns of files to leave out. */
  readonly ignore?: readonly string[];
  readonly rules?: readonly ImportRule[];
}

/** One fault of a spec. */
export interface ImportSpecIssue {
  /** From 1. A spec that was not given as text has none. */
  readonly line?: number;
  readonly message: string;
}

type Path = (string | number)[];
type Json = Record<string, unknown>;

const TEXTS = ["match", "id", "license", "credit", "source", "note"];

/**
 * Lists every fault of a spec, given as text or already parsed.
 * @capability Check an import spec
 */
export function validateImportSpec(source: unknown): ImportSpecIssue[] {
  return readImportSpec(source).issues;
}

/** Reads a spec, given as text or already parsed. It throws with a line of its message for each fault. */
export function parseImportSpec(source: unknown): ImportSpec {
  const { spec, issues } = readImportSpec(source);
  if (issues.length === 0) return spec;
  throw new TypeError(issues.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message)).join("\n"));
}

/** Gives the spec and the line of each rule, or else its issues. */
export function readImportSpec(source: unknown): {
  spec: ImportSpec;
  lines: (number | undefined)[];
  issues: ImportSpecIssue[];
} {
  const read =
    typeof source === "string" ? readJsonLines(source) : { ok: true as const, value: source, lineOf: () => undefined };
  if (!read.ok) return { spec: {}, lines: [], issues: [{ line: read.line, message: read.message }] };
  const issues = findFaults(read.value).map(([path, message]) => ({ line: read.lineOf(path), message }));
  if (issues.length > 0) return { spec: {}, lines: [], issues: issues.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
  const spec = read.value as ImportSpec;
  const rules = (spec.rules ?? []).map((rule) => ({
    ...rule,
    ...(rule.id !== undefined && { id: rule.id.normalize().trim() }),
    ...(rule.space && { space: parseAssetSpace(rule.space) }),
  }));
  return { spec: { ...spec, rules }, lines: rules.map((_, index) => read.lineOf(["rules", index, "match"])), issues };
}

function findFaults(value: unknown): [Path, string][] {
  const faults: [Path, string][] = [];
  const nameOf = (path: Path): string =>
    path
      .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
      .join("")
      .slice(1) || "The spec";

  function check<T>(path: Path, work: (name: string) => T): T | undefined {
    try {
      return work(nameOf(path));
    } catch (error) {
      faults.push([path, messageOf(error)]);
      return undefined;
    }
  }
  function objectAt(path: Path, given: unknown, keys: readonly string[]): Json | undefined {
    if (!isPlainObject(given)) return void faults.push([path, `${nameOf(path)} must be an object, between { and }.`]);
    for (const key of Object.keys(given as Json))
      check([...path, key], () => checkOptions(nameOf(path), { [key]: true }, keys));
    return given as Json;
  }
  function textAt(path: Path, given: unknown): void {
    const fail = (cause: string): void =>
      void faults.push([path, `${nameOf(path)} ${cause}: ${JSON.stringify(given)}.`]);
    const key = path.at(-1);
    if (typeof given !== "string" || (given.trim() === "" && key !== "note")) fail("must be some text, but is");
    // In JSON, the path "kit\table" has a tab in it.
    else if (key !== "note" && key !== "credit" && /\p{Cc}/u.test(given))
      fail("has a control character. Write / in a path");
  }
  const listAt = (key: string, given: unknown = []): readonly unknown[] =>
    check([key], (name) => checkList(name, given as unknown[])) ?? [];

  const spec = objectAt([], value, ["version", "ignore", "rules"]) ?? {};
  if (spec.version !== undefined) check(["version"], (name) => checkChoice(name, spec.version, [1]));
  for (const [index, pattern] of listAt("ignore", spec.ignore).entries()) textAt(["ignore", index], pattern);
  for (const [index, given] of listAt("rules", spec.rules).entries()) {
    const path = ["rules", index];
    const rule = objectAt(path, given, [...TEXTS, "space", "boxes"]);
    if (!rule) continue;
    if (rule.match === undefined) faults.push([path, `${nameOf(path)} needs a "match", such as "**" for every file.`]);
    for (const key of TEXTS) if (rule[key] !== undefined) textAt([...path, key], rule[key]);
    if (rule.boxes !== undefined) check([...path, "boxes"], (name) => checkBoxes(name, rule.boxes));
    const inSpace = rule.space === undefined ? [] : validateAssetSpace(rule.space, nameOf([...path, "space"]));
    for (const { field, message } of inSpace) faults.push([[...path, "space", field], message]);
  }
  return faults;
}
