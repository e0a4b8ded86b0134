import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { create } from "tar";

/** npm's own choice. */
const MODIFIED_AT = new Date("1985-10-26T08:15:00Z");

/** Packs a folder as npm would. The same files give the same tarball, whenever they were written. */
export function writeTarball(folder: string, file: string): void {
  const options = { file, cwd: folder, prefix: "package", mtime: MODIFIED_AT };
  // Bun and pnpm install by hard links, which npm would skip if the tarball kept them as links.
  const linkCache = Object.assign(new Map(), { get: () => undefined });
  create({ ...options, linkCache, sync: true, gzip: true, portable: true, strict: true }, listFiles(folder).sort());
}

function listFiles(folder: string, within = "."): string[] {
  // An installer may have added commands of its own.
  if (basename(within) === ".bin") return [];
  return readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
    const path = `${within}/${entry.name}`;
    return entry.isDirectory() ? listFiles(folder, path) : [path.slice(2)];
  });
}
