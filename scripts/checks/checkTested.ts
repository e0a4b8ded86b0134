import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { readPages } from "../docs/readPages.js";
import { sampleFiles } from "../docs/sampleFiles.js";
import { findFiles, readWorkspaces, supportedEntries } from "../workspace.js";

const TEST_FOLDERS = ["packages/*/src", "examples/*/src", "examples/*/convex", "scripts"];
const NAMED_IMPORT = /^import \{([^}]*)\} from /gm;
const NAMESPACE_IMPORT = /^import \* as (\w+) from /gm;
const RELATIVE_IMPORT = / from "(\.[^"]*)\.js"/g;

/**
 * The supported values of a built repository's packages that no test, fixture or run sample imports. Biome refuses an
 * import that is not used, so a name in a comment or a string cannot stand in for a test.
 */
export async function checkTested(repository: string): Promise<string[]> {
  const paths = TEST_FOLDERS.flatMap((folder) => findFiles(`${folder}/**/*.{test,fixture}.*`, repository));
  const tests = paths.map((path) => readFileSync(join(repository, path), "utf8"));
  const tested = new Set([...tests, ...runSamples(repository)].flatMap(importedNames));
  const problems: string[] = [];
  for (const { folder, manifest } of readWorkspaces("packages/*", repository)) {
    for (const [key, target] of supportedEntries(manifest)) {
      const untested = Object.keys(await import(join(folder, target))).filter((name) => !tested.has(name));
      problems.push(...untested.map((name) => `no test imports ${name} of ${posix.join(manifest.name, key)}`));
    }
  }
  return problems;
}

/** The text of the samples that are tests, and of those that they import. */
function runSamples(repository: string): string[] {
  const samples = new Map([...sampleFiles(readPages(repository))].map(([path, text]) => [moduleOf(path), text]));
  const run = new Set([...samples.keys()].filter((module) => module.endsWith(".test")));
  for (const module of run) {
    for (const [, path] of samples.get(module)?.matchAll(RELATIVE_IMPORT) ?? [])
      run.add(posix.join(module, "..", path));
  }
  return [...run].map((module) => samples.get(module) ?? "");
}

function moduleOf(path: string): string {
  return path.replace(/\.[jt]sx?$/, "");
}

/** The values that a module imports by name, or reads from a namespace that it imports. */
function importedNames(text: string): string[] {
  const items = [...text.matchAll(NAMED_IMPORT)].flatMap(([, list]) => list.split(","));
  const members = [...text.matchAll(NAMESPACE_IMPORT)].flatMap(
    ([, namespace]) => text.match(new RegExp(`(?<=\\b${namespace}\\.)\\w+`, "g")) ?? [],
  );
  return [...items.map((item) => item.trim().split(" ")[0]), ...members];
}
