import { join } from "node:path";

/** Bundles a server for Node into `folder`, so that each of its many starts reads one file. It gives that file's path. */
export async function bundleServer(entry: string, folder: string): Promise<string> {
  await Bun.build({ entrypoints: [entry], target: "node", outdir: folder, naming: "server.mjs" });
  return join(folder, "server.mjs");
}
