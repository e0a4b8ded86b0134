import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of this package, wherever it is installed. */
export const ownFolder = fileURLToPath(new URL("..", import.meta.url));

/** This package's `package.json`. */
export function readOwnManifest(): { version: string; description: string } {
  return JSON.parse(readFileSync(join(ownFolder, "package.json"), "utf8"));
}
