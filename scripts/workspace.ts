import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The fields of a manifest that name other packages. */
export const DEPENDENCY_FIELDS = [
  "dependencies",
  "devDependencies",
  "peerDependencies",
  "optionalDependencies",
] as const;

/** The parts of a `package.json` that the scripts read. */
export interface Manifest extends Partial<Record<(typeof DEPENDENCY_FIELDS)[number], Record<string, string>>> {
  name: string;
  version?: string;
  exports?: Record<string, string>;
  bin?: Record<string, string>;
}

/** A manifest and the absolute path of its folder. */
export interface Workspace {
  folder: string;
  manifest: Manifest;
}

/** The repository's top folder. */
export const root = dirname(import.meta.dir);

/** Files that match a pattern, sorted, relative to `cwd` and with forward slashes. */
export function findFiles(pattern: string, cwd: string = root): string[] {
  return [...new Bun.Glob(pattern).scanSync({ cwd })].map((path) => path.replaceAll("\\", "/")).sort();
}

/** The workspaces in the folders that match a pattern, such as `packages/*`. */
export function readWorkspaces(pattern: string, cwd: string = root): Workspace[] {
  return findFiles(`${pattern}/package.json`, cwd).map((path) => ({
    folder: join(cwd, dirname(path)),
    manifest: JSON.parse(readFileSync(join(cwd, path), "utf8")),
  }));
}

/** The keys and targets of an `exports` map, without `./internal`, which only our own packages may import. */
export function supportedEntries(manifest: Manifest): [key: string, target: string][] {
  return Object.entries(manifest.exports ?? {}).filter(([key]) => key !== "./internal");
}
