import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { messageOf } from "@jgengine/core/internal";
import type { Fault } from "../assetTypes.js";

const CLUTTER = /^(\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/is;

/** Each file under a folder by its path, in an order that is alike everywhere, with the fault of one that must not be read. */
export async function listFiles(folder: string): Promise<Map<string, Fault | null>> {
  const root = await realpath(folder);
  const files: [string, Fault | null][] = [];

  async function follow(path: string, above: readonly string[]): Promise<void> {
    const real = await realpath(join(root, path));
    const way = relative(root, real);
    if (way.split(sep)[0] === ".." || isAbsolute(way)) {
      files.push([
        path,
        { reason: "outside-folder", message: "It is a link that leads out of the folder. Copy it in." },
      ]);
      return;
    }
    const found = await stat(real);
    if (found.isFile()) files.push([path, null]);
    if (!found.isDirectory() || above.includes(real)) return;
    for (const name of await readdir(real)) {
      if (CLUTTER.test(name)) continue;
      const inner = path === "" ? name : `${path}/${name}`;
      await follow(inner, [...above, real]).catch((error) => files.push([inner, unreadable(error)]));
    }
  }

  await follow("", []);
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return new Map(files.sort(([a], [b]) => order(a.normalize(), b.normalize()) || order(b, a)));
}

/** The fault of a file that the system would not give. */
export function unreadable(error: unknown): Fault {
  return {
    reason: "unreadable",
    message: `It cannot be read (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}).`,
  };
}
