import { posix } from "node:path";
import { importsOf, readSourceFiles } from "./sourceFiles.js";

const ROWS = [
  ["base"],
  ["math", "codec"],
  ["state", "physics", "input"],
  ["sim"],
  ["net", "persist", "gameplay", "ai", "movement", "world", "present"],
  ["game"],
  ["host", "replay"],
  ["devtools", "testing"],
];

/** For each folder, the other folders of its row that it imports, each with one file that does so. */
type SidewaysImports = Map<string, Map<string, string>>;

/** Breaches of the layer rule under core's source folder: no import from a higher row, and no cycle within a row. */
export function checkLayers(sourceFolder: string): string[] {
  const problems: string[] = [];
  const sideways: SidewaysImports = new Map();
  for (const file of readSourceFiles(sourceFolder)) {
    const path = file.fileName;
    const from = folderOf(path);
    if (!isEntry(path) && rowOf(from) < 0) {
      problems.push(`${path} is in no layer`);
      continue;
    }
    for (const specifier of importsOf(file).filter((name) => name.startsWith("."))) {
      const target = posix.join(posix.dirname(path), specifier);
      const to = folderOf(target);
      if (isEntry(path) && to !== "..") continue;
      if (isEntry(target)) problems.push(`${path} imports the entry point ${target}`);
      else if (rowOf(to) < 0) problems.push(`${path} imports ${target}, which is in no layer`);
      else if (rowOf(to) > rowOf(from))
        problems.push(`${path} (row ${rowOf(from)}) imports ${target} (row ${rowOf(to)})`);
      else if (rowOf(to) === rowOf(from) && to !== from)
        sideways.set(from, (sideways.get(from) ?? new Map()).set(to, path));
    }
  }
  for (const [from, targets] of sideways) {
    for (const [to, path] of targets) {
      if (reachableFrom(to, sideways).has(from)) problems.push(`${path} imports ${to}, which leads back to ${from}`);
    }
  }
  return problems;
}

function folderOf(path: string): string {
  return path.split("/")[0];
}

function rowOf(folder: string): number {
  return ROWS.findIndex((row) => row.includes(folder));
}

function isEntry(path: string): boolean {
  return /^(index\.[jt]s$|entries\/)/.test(path);
}

function reachableFrom(start: string, imports: SidewaysImports): Set<string> {
  const reached = new Set([start]);
  for (const folder of reached) for (const next of imports.get(folder)?.keys() ?? []) reached.add(next);
  return reached;
}
