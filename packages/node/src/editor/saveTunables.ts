import { isUtf8 } from "node:buffer";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { rewriteTunables, type TunableDelta } from "@jgengine/core/devtools/rewriteTunables";
import type { SaveEndpointResponse } from "@jgengine/core/devtools/saveEndpoint";
import { EditorRefusal } from "./editorRefusal.js";
import { pathFrom, realPathIn, replaceFile } from "./projectFiles.js";

const SOURCE = /(?<!\.(d|test|spec))\.[cm]?[jt]sx?$/;
const NOT_SOURCE = /^(\..*|node_modules)$/;
/** Under `src`, these are names like any other. */
const OUTPUT = ["dist", "build", "coverage", "public"];
const MAX_SOURCE_BYTES = 2_000_000;

/** Writes tuned values into the project's own source files, each file whole or not at all. */
export async function saveTunables(root: string, deltas: readonly TunableDelta[]): Promise<SaveEndpointResponse> {
  const sources: Record<string, string> = {};
  const unread: string[] = [];
  for await (const file of sourceFiles(root)) {
    const bytes = (await stat(file)).size <= MAX_SOURCE_BYTES && (await readFile(file));
    // Bytes in another encoding would not survive being written back.
    if (bytes && isUtf8(bytes)) sources[pathFrom(root, file)] = bytes.toString();
    else
      unread.push(
        `${pathFrom(root, file)} was not read, as it is ${bytes ? "not UTF-8" : `over ${MAX_SOURCE_BYTES / 1e6} MB`}.`,
      );
  }
  const { changed, applied, skipped } = rewriteTunables(sources, deltas);
  const paths: string[] = [];
  for (const [path, text] of Object.entries(changed)) {
    if (!(await replaceFile(await realPathIn(root, join(root, path)), Buffer.from(text), Buffer.from(sources[path])))) {
      throw new EditorRefusal(409, "changed-on-disk", `${path} changed while it was being rewritten. Try again.`, {
        paths,
      });
    }
    paths.push(path);
  }
  if (applied.length > 0 || skipped.length === 0) return { ok: true, paths, skipped };
  throw new EditorRefusal(422, "nothing-written", [...skipped.map(({ detail }) => detail), ...unread].join(" "), {
    paths,
    skipped,
  });
}

/** Links are not followed, and a folder that cannot be listed, such as a database's, is passed over. */
async function* sourceFiles(folder: string, isInSrc = false): AsyncGenerator<string> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (NOT_SOURCE.test(entry.name) || (!isInSrc && OUTPUT.includes(entry.name))) continue;
    if (entry.isDirectory()) yield* sourceFiles(join(folder, entry.name), isInSrc || entry.name === "src");
    else if (entry.isFile() && SOURCE.test(entry.name)) yield join(folder, entry.name);
  }
}
