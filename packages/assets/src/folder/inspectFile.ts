import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Fault, FaultError } from "../assetTypes.js";
import { type AssetType, claimedType, classifyAsset, startsAsJson } from "../fileTypes/classifyAsset.js";
import { findDamage } from "../fileTypes/findDamage.js";
import type { BoxFit } from "../gltf/fitBoxes.js";
import { inspectModel, type ModelFacts, type ReadBeside } from "../gltf/inspectModel.js";
import { unreadable } from "./listFiles.js";
import { resolveUri } from "./resolveUri.js";

/** A folder that is being imported. */
export interface Folder {
  readonly root: string;
  readonly files: ReadonlyMap<string, Fault | null>;
  /** The files that models have named as their buffers. Their bytes may look like anything. */
  readonly buffers: Set<string>;
}

/** What one file turned out to be. Without a type it is not imported, and without a fault too it is no asset. */
export interface FileFacts extends Partial<ModelFacts> {
  readonly type?: AssetType;
  readonly faults: readonly Fault[];
}

const HEAD_BYTES = 4096;

export async function inspectFile(path: string, folder: Folder, fit?: Required<BoxFit>): Promise<FileFacts> {
  const listed = folder.files.get(path);
  if (listed) return { faults: [listed] };
  try {
    const head = await readHead(join(folder.root, path));
    // Sources, such as a sculpt of some gigabytes, are never read whole.
    const bytes = classifyAsset(head) || startsAsJson(head) ? await readFile(join(folder.root, path)) : head;
    return await inspectBytes(bytes, path, folder, fit);
  } catch (error) {
    return { faults: [unreadable(error)] };
  }
}

/** What a file of these bytes is, or would be, at a path of the folder. */
export async function inspectBytes(
  bytes: Uint8Array<ArrayBuffer>,
  path: string,
  folder: Folder,
  fit?: Required<BoxFit>,
): Promise<FileFacts> {
  const claimed = claimedType(path);
  const damage = findDamage(bytes, claimed);
  if (damage) return { faults: [damage] };
  const type = classifyAsset(bytes) ?? claimed ?? undefined;
  if (type?.kind !== "model") return { type, faults: [] };
  const readBeside: ReadBeside = async (uri, role) => {
    const beside = resolveUri(uri, path, folder.files);
    if (role === "buffer") folder.buffers.add(beside);
    return readFile(join(folder.root, beside)).catch((error) => Promise.reject(new FaultError(unreadable(error))));
  };
  try {
    return { type, ...(await inspectModel(bytes, readBeside, fit)) };
  } catch (error) {
    if (error instanceof FaultError) return { faults: [error.fault] };
    throw error;
  }
}

async function readHead(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
