import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@jgengine/core/internal";

/** Ranges by package name. */
export type Dependencies = Record<string, string>;

/** The parts of a `package.json` that we read. */
export interface Manifest {
  name: string;
  version: string;
  description?: string;
  files?: string[];
  scripts?: Record<string, string>;
  dependencies?: Dependencies;
  devDependencies?: Dependencies;
  optionalDependencies?: Dependencies;
  peerDependencies?: Dependencies;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

/** Reads the `package.json` in a folder. */
export function readManifest(folder: string): Manifest {
  const file = join(folder, "package.json");
  try {
    const manifest = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
    if (manifest?.constructor !== Object) throw new Error("It must hold an object.");
    return manifest;
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Whether a package is JGengine's, and so must never be asked of a registry, where the name is somebody else's. */
export function isOurs(name: string): boolean {
  return name === "jgengine" || name.startsWith("@jgengine/");
}

/** What `npm pack` would call a package's tarball. */
export function tarballName({ name, version }: Manifest): string {
  return `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
}
