import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** Imports a package that is too large to come with this one: the project's copy, or else one that is beside this. */
export async function importTool<T>(name: string): Promise<T> {
  for (const from of [join(process.cwd(), "package.json"), import.meta.url]) {
    let path: string;
    try {
      path = createRequire(from).resolve(name);
    } catch {
      continue;
    }
    const loaded = await import(pathToFileURL(path).href);
    return loaded.default ?? loaded;
  }
  throw new Error(`Screenshots need ${name}, which this project lacks. Run \`npm install --save-dev ${name}\`.`);
}
