import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of this package, wherever it is installed. */
export const ownFolder = dirname(dirname(fileURLToPath(import.meta.url)));

/** Whether this is the package that users get, rather than a folder of the repository. */
export const isPacked = existsSync(join(ownFolder, "packs"));

/** The repository's top folder, unless this is packed. */
export const repository = dirname(dirname(ownFolder));

/** This package's `package.json`. */
export function readOwnManifest(): { version: string; description: string } {
  return JSON.parse(readFileSync(join(ownFolder, "package.json"), "utf8"));
}
