import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { SaveEndpointResponse } from "@jgengine/core/devtools/saveEndpoint";
import { realDisk } from "../store/disk.js";
import { EditorRefusal } from "./editorRefusal.js";
import { pathFrom, realPathIn, replaceFile } from "./projectFiles.js";

/** None of these runs in a page or configures a project. */
const TYPES = new Map([
  [".glb", "model/gltf-binary"],
  [".gltf", "model/gltf+json"],
  [".bin", "application/octet-stream"],
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".webp", "image/webp"],
  [".ktx2", "image/ktx2"],
  [".hdr", "image/vnd.radiance"],
  [".exr", "image/x-exr"],
  [".wav", "audio/wav"],
  [".ogg", "audio/ogg"],
  [".oga", "audio/ogg"],
  [".opus", "audio/ogg"],
  [".mp3", "audio/mpeg"],
  [".ttf", "font/ttf"],
  [".otf", "font/otf"],
  [".woff", "font/woff"],
  [".woff2", "font/woff2"],
]);

/** A name that is hidden, leads upwards, or that some system cannot hold. */
const BAD_NAME = /^$|^\.|[. ]$|[\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

const typeOf = (name: string): string | undefined => TYPES.get(extname(name).toLowerCase());

/** Puts a new file into the asset folder, if it can be used. The same file again is fine, and another of that name is refused. */
export async function importFile(
  root: string,
  folder: string,
  name: string,
  bytes: Buffer,
): Promise<SaveEndpointResponse> {
  const quoted = JSON.stringify(name.slice(0, 300));
  if (name.split("/").some((part) => BAD_NAME.test(part) || Buffer.byteLength(part) > 255)) {
    throw new EditorRefusal(400, "bad-name", `${quoted} cannot name a file in the asset folder. Rename it.`);
  }
  if (!typeOf(name)) {
    throw new EditorRefusal(415, "not-an-asset", `${quoted} is none of ${[...TYPES.keys()].join(", ")}.`);
  }
  const file = await spelledAsOnDisk(folder, name);
  const [real, path] = [await realPathIn(root, file), pathFrom(root, file)];
  const former = await realDisk.read(real);
  const problem = former ? null : await problemOf(folder, pathFrom(folder, file), bytes);
  if (problem) throw new EditorRefusal(422, "unusable", `${problem} So it was not imported.`);
  if (former ? former.equals(bytes) : await replaceFile(real, bytes, null)) return { ok: true, path };
  throw new EditorRefusal(409, "name-taken", `${path} is another file. Rename one of the two.`, { path });
}

/** Without `@jgengine/assets` nothing is checked, and the manifest says to install it. */
async function problemOf(folder: string, path: string, bytes: Buffer): Promise<string | undefined> {
  const assets = await import("@jgengine/assets/node").catch(() => null);
  return (await assets?.findAssetProblem(folder, path, bytes))?.message;
}

/** Many disks ignore case and the encoding of accents, so a project must not tell two names apart by those. */
async function spelledAsOnDisk(folder: string, name: string): Promise<string> {
  const plain = (text: string): string => text.normalize().toLowerCase();
  let path = folder;
  for (const part of name.split("/")) {
    const names = await readdir(path).catch((): string[] => []);
    path = join(path, names.includes(part) ? part : (names.find((other) => plain(other) === plain(part)) ?? part));
  }
  return path;
}

/** Sends a file of the asset folder by the rest of its URL. It gives false if there is no such file. */
export async function serveFile(folder: string, escaped: string, response: ServerResponse): Promise<boolean> {
  const found = await findFile(folder, escaped).catch(() => null);
  if (!found) return false;
  const { real, type, size } = found;
  response.writeHead(200, { "content-type": type, "content-length": size, "cache-control": "no-cache" });
  // A page that goes away in mid-file is no fault.
  await pipeline(createReadStream(real), response).catch(() => {});
  return true;
}

async function findFile(folder: string, escaped: string): Promise<{ real: string; type: string; size: number } | null> {
  const name = decodeURIComponent(escaped);
  const type = typeOf(name);
  if (!type || name.split(/[/\\]/).some((part) => part.startsWith("."))) return null;
  const real = await realPathIn(folder, join(folder, name));
  const facts = await stat(real);
  return facts.isFile() ? { real, type, size: facts.size } : null;
}
