import type { GLTF } from "@gltf-transform/core";
import { messageOf } from "@jgengine/core/internal";
import { type Fault, FaultError } from "../assetTypes.js";
import { tagAt, viewOf } from "../fileTypes/bytes.js";
import { claimedType } from "../fileTypes/classifyAsset.js";
import { cutOff, findDamage } from "../fileTypes/findDamage.js";
import type { BoxFit } from "./fitBoxes.js";
import { type Measures, measureGeometry } from "./measureGeometry.js";

type Bytes = Uint8Array<ArrayBuffer>;

/** Gives the file that a model names, or throws a `FaultError`. */
export type ReadBeside = (uri: string, role: "buffer" | "texture") => Promise<Bytes>;

/** What a model's file holds. */
export interface ModelFacts extends Measures {
  readonly clips: readonly string[];
  readonly copyright?: string;
  /** Those of its textures, without which it can still be drawn. */
  readonly faults: readonly Fault[];
}

/** Measures a whole glTF or GLB file. It throws a `FaultError` if the file cannot be drawn. */
export async function inspectModel(bytes: Bytes, readBeside: ReadBeside, fit?: Required<BoxFit>): Promise<ModelFacts> {
  try {
    const { json, body } = unpack(bytes);
    if (!/^2\./.test(json.asset?.version)) throw new Error(`its version is ${json.asset?.version}, not 2`);
    const read: ReadBeside = async (uri, role) =>
      uri.startsWith("data:") ? Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64") : readBeside(uri, role);
    const buffers = await readBuffers(json, body, read);
    const faults = await textureFaults(json, buffers, read);
    // These are the names that three gives.
    const clips = (json.animations ?? []).map(({ name }, index) => name || `animation_${index}`);
    const { copyright } = json.asset;
    const measures = await measureGeometry(json, buffers, fit);
    if (!measures.bounds && clips.length === 0) throw new Error("its scene has no mesh");
    return { ...measures, clips, faults, ...(typeof copyright === "string" && copyright !== "" && { copyright }) };
  } catch (error) {
    if (error instanceof FaultError) throw error;
    const cause = messageOf(error).replace(/\.$/, "");
    throw new FaultError({ reason: "unreadable", message: `It cannot be read as glTF: ${cause}.` });
  }
}

function unpack(bytes: Bytes): { json: GLTF.IGLTF; body: Bytes } {
  const parse = (text: Bytes): GLTF.IGLTF => JSON.parse(new TextDecoder().decode(text));
  if (tagAt(bytes, 0, 4) !== "glTF") return { json: parse(bytes), body: new Uint8Array() };
  const view = viewOf(bytes);
  if (view.getUint32(4, true) !== 2) throw new Error(`its version is ${view.getUint32(4, true)}, not 2`);
  const end = 20 + view.getUint32(12, true);
  return { json: parse(bytes.subarray(20, end)), body: bytes.subarray(end + 8) };
}

async function readBuffers(json: GLTF.IGLTF, body: Bytes, read: ReadBeside): Promise<Bytes[]> {
  const buffers: Bytes[] = [];
  for (const [index, { uri, byteLength, extensions = {} }] of (json.buffers ?? []).entries()) {
    // Meshopt decodes into such a buffer, which need not exist.
    const isStandIn = Object.values(extensions).some((value) => (value as { fallback?: boolean })?.fallback);
    if (isStandIn || (uri === undefined && index > 0)) {
      buffers.push(new Uint8Array());
      continue;
    }
    const name = nameOf("buffer", uri, index);
    const bytes = uri === undefined ? body : await read(uri, "buffer").catch((error) => failPart(name, error));
    const pointer = findDamage(bytes.subarray(0, 64));
    const damage = pointer?.reason === "lfs-pointer" ? pointer : bytes.length < byteLength && cutOff(bytes);
    if (damage) failPart(name, new FaultError(damage));
    // A copy is aligned, as typed arrays over it need.
    buffers.push(new Uint8Array(bytes));
  }
  return buffers;
}

async function textureFaults(json: GLTF.IGLTF, buffers: readonly Bytes[], read: ReadBeside): Promise<Fault[]> {
  const faults = new Map<string, Fault>();
  for (const [index, { uri, bufferView, mimeType = "" }] of (json.images ?? []).entries()) {
    const name = nameOf("texture", uri, index);
    const { buffer = 0, byteOffset = 0, byteLength = 0 } = json.bufferViews?.[bufferView ?? -1] ?? {};
    try {
      const bytes =
        uri === undefined ? buffers[buffer].subarray(byteOffset, byteOffset + byteLength) : await read(uri, "texture");
      const damage = findDamage(bytes, claimedType(uri ?? mimeType.replace("/", ".")));
      if (damage) faults.set(name, partFault(name, damage));
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      faults.set(name, partFault(name, error.fault));
    }
  }
  return [...faults.values()];
}

function nameOf(role: string, uri: string | undefined, index: number): string {
  return `Its ${role} ${uri === undefined || uri.startsWith("data:") ? index : JSON.stringify(uri)}`;
}

function partFault(name: string, { reason, message }: Fault): Fault {
  return { reason, message: name + message.slice("It".length) };
}

function failPart(name: string, error: unknown): never {
  throw error instanceof FaultError ? new FaultError(partFault(name, error.fault)) : error;
}
