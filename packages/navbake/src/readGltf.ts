import { type Document, GLB_BUFFER, type GLTF, type JSONDocument, Logger, WebIO } from "@gltf-transform/core";
import { EXTMeshGPUInstancing, KHRMeshQuantization } from "@gltf-transform/extensions";
import { checkStructure, keepDefaultScene } from "@jgengine/assets/internal";
import type { BakeModel } from "./bakeOptions.js";

const EXTENSIONS = [EXTMeshGPUInstancing, KHRMeshQuantization];
const GLB_MAGIC = 0x46546c67;

/** Reads a file's geometry. Its materials are dropped first, so that a missing texture does not matter. */
export function readGltf({ bytes, resources }: BakeModel): Promise<Document> {
  const file = unpack(new Uint8Array(bytes));
  const { json } = file;
  if (!json?.asset) throw new Error("it is not glTF, since it has no asset.");
  const packed = json.extensionsRequired?.find((name) => name.endsWith("_compression"));
  if (packed) throw new Error(`its geometry needs ${packed}. Export it without compression.`);
  for (const { uri } of json.buffers ?? []) {
    if (uri === undefined || uri.startsWith("data:")) continue;
    if (!resources || !Object.hasOwn(resources, uri))
      throw new Error(`its buffer "${uri}" is not among its resources.`);
    file.resources[uri] = new Uint8Array(resources[uri]);
  }
  checkStructure(
    json,
    Object.values(file.resources).reduce((sum, { length }) => sum + length, bytes.byteLength),
  );
  keepDefaultScene(json);
  for (const mesh of json.meshes ?? []) for (const primitive of mesh.primitives) primitive.material = undefined;
  const extensionsUsed = json.extensionsUsed?.filter((name) => EXTENSIONS.some((own) => own.EXTENSION_NAME === name));
  Object.assign(json, { materials: [], textures: [], images: [], extensionsUsed, extensionsRequired: [] });
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS).readJSON(file);
}

/** The library's own GLB reader refuses a file with an outside texture. */
function unpack(bytes: Uint8Array<ArrayBuffer>): JSONDocument {
  const parse = (text: Uint8Array): GLTF.IGLTF => JSON.parse(new TextDecoder().decode(text));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < 20 || view.getUint32(0, true) !== GLB_MAGIC) return { json: parse(bytes), resources: {} };
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw new Error(`it is cut short at ${bytes.length} of ${length} bytes.`);
  const end = 20 + view.getUint32(12, true);
  return { json: parse(bytes.subarray(20, end)), resources: { [GLB_BUFFER]: bytes.slice(end + 8, length) } };
}
