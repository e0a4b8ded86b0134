import { cpSync, existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { copyOwnFiles } from "./copyOwnFiles.js";
import { isOurs, readManifest } from "./manifest.js";

/** Copies all that an installed package needs into `target`'s own `node_modules`. */
export function bundleDependencies(folder: string, target: string): void {
  const versions = new Map<string, string>();
  // It grows as it is walked, so that the package's own dependencies take the top places.
  const queue = [{ folder, target }];
  for (const user of queue) {
    for (const name of Object.keys(readManifest(user.folder).dependencies ?? {})) {
      const source = findInstalled(name, user.folder);
      const { version } = readManifest(source);
      if (versions.get(name) === version) continue;
      const copy = join(versions.has(name) ? user.target : target, "node_modules", name);
      if (!versions.has(name)) versions.set(name, version);
      if (isOurs(name)) copyOwnFiles(source, copy);
      else cpSync(source, copy, { recursive: true, filter: isNeededToRun });
      queue.push({ folder: source, target: copy });
    }
  }
}

/** Sources, types and maps are most of some packages. */
function isNeededToRun(path: string): boolean {
  return basename(path) !== "node_modules" && !(/\.(map|[cm]?ts)$/.test(path) && statSync(path).isFile());
}

function findInstalled(name: string, user: string): string {
  for (let folder = user; folder !== dirname(folder); folder = dirname(folder)) {
    const candidate = join(folder, "node_modules", name);
    if (existsSync(candidate)) return realpathSync(candidate);
  }
  throw new Error(`${user} needs ${name}, which is not installed. Run \`npm run build\` in the repository.`);
}
