import { type Document, type GLTF, Logger, WebIO } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import { checkStructure, keepDefaultScene } from "./checkStructure.js";

const EXTENSIONS = [EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRMeshQuantization];

let draco: Promise<unknown> | undefined;

/** Decodes the nodes and meshes of a file whose buffers are all at hand. It reads nothing, and changes `json`. */
export async function readGeometry(json: GLTF.IGLTF, buffers: readonly Uint8Array<ArrayBuffer>[]): Promise<Document> {
  const isCompressed = json.extensionsUsed?.some((name) => name.endsWith("_compression"));
  checkStructure(json, isCompressed ? Infinity : buffers.reduce((sum, { length }) => sum + length, 0));
  const resources = Object.fromEntries(buffers.map((bytes, index) => [`${index}.bin`, bytes]));
  for (const [index, buffer] of (json.buffers ?? []).entries()) buffer.uri = `${index}.bin`;
  keepDefaultScene(json);
  for (const mesh of json.meshes ?? []) for (const primitive of mesh.primitives) primitive.material = undefined;
  // The ratified name of meshopt's extension has the same layout as the first one.
  for (const { extensions } of [...(json.bufferViews ?? []), ...(json.buffers ?? [])]) {
    if (extensions?.KHR_meshopt_compression) extensions.EXT_meshopt_compression = extensions.KHR_meshopt_compression;
  }
  const named = (json.extensionsUsed ?? []).map((name) => name.replace("KHR_meshopt", "EXT_meshopt"));
  const used = EXTENSIONS.filter(({ EXTENSION_NAME }) => named.includes(EXTENSION_NAME));
  const extensionsUsed = used.map(({ EXTENSION_NAME }) => EXTENSION_NAME);
  Object.assign(json, {
    materials: [],
    textures: [],
    images: [],
    animations: [],
    extensionsUsed,
    extensionsRequired: [],
  });

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(used);
  if (used.includes(KHRDracoMeshCompression)) {
    draco ??= import("draco3dgltf").then((module) => module.default.createDecoderModule());
    io.registerDependencies({ "draco3d.decoder": await draco });
  }
  if (used.includes(EXTMeshoptCompression)) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  return io.readJSON({ json, resources });
}
