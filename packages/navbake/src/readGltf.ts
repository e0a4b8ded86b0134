import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
  type vec3,
  type vec4,
  WebIO,
} from "@gltf-transform/core";
import { EXTMeshGPUInstancing, type InstancedMesh, KHRMeshQuantization } from "@gltf-transform/extensions";
import type { BakeModel } from "./bakeOptions.js";
import { NavBakeError } from "./navBakeError.js";
import { type Soup, soupOf } from "./triangleSoup.js";

const EXTENSIONS = [EXTMeshGPUInstancing, KHRMeshQuantization];
const GLB_MAGIC = 0x46546c67;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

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
  for (const mesh of json.meshes ?? []) for (const primitive of mesh.primitives) primitive.material = undefined;
  const extensionsUsed = json.extensionsUsed?.filter((name) => EXTENSIONS.some((own) => own.EXTENSION_NAME === name));
  Object.assign(json, { materials: [], textures: [], images: [], extensionsUsed, extensionsRequired: [] });
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS).readJSON(file);
}

/** The triangles of a file's default scene. */
export function trianglesOf(name: string, document: Document, skipNodes: readonly string[]): Soup {
  const root = document.getRoot();
  const names = root.listNodes().map((node) => node.getName());
  for (const skipped of skipNodes) {
    if (names.includes(skipped)) continue;
    throw new NavBakeError("bad-option", `${name} has no node "${skipped}" to skip. It has ${names.join(", ")}.`);
  }
  const soup: Soup = [];
  const seen = new Set<Node>();

  function visit(node: Node): void {
    if (seen.has(node)) throw new Error(`its node "${node.getName()}" is its own ancestor.`);
    seen.add(node);
    if (skipNodes.includes(node.getName())) return;
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const own = soupOfPrimitive(primitive);
      for (const copy of instancesOf(node, own))
        for (const part of transformed(copy, node.getWorldMatrix())) soup.push(part);
    }
    for (const child of node.listChildren()) visit(child);
  }

  for (const node of (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? []) visit(node);
  if (!soup.every(Number.isFinite)) throw new Error("a node's transform is not finite.");
  if (soup.length === 0) throw new NavBakeError("empty-input", `${name} has no triangles in its scene.`);
  return soup;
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

function soupOfPrimitive(primitive: Primitive): Soup {
  const mode = primitive.getMode();
  const vertices = primitive.getAttribute("POSITION");
  if (!vertices || mode < TRIANGLES) return [];
  const positions = Array.from({ length: vertices.getCount() }, (_, at) => vertices.getElement(at, [0, 0, 0])).flat();
  const order = Array.from<number>(primitive.getIndices()?.getArray() ?? Array(vertices.getCount()).keys());
  const indices =
    mode === STRIP || mode === FAN
      ? order.slice(2).flatMap((index, at) => [order[mode === FAN ? 0 : at], order[at + 1], index])
      : order;
  return soupOf("a mesh", { positions, indices });
}

function instancesOf(node: Node, soup: Soup): Soup[] {
  const batch = node.getExtension<InstancedMesh>(EXTMeshGPUInstancing.EXTENSION_NAME);
  if (!batch) return [soup];
  return Array.from({ length: batch.listAttributes()[0]?.getCount() ?? 0 }, (_, at) => {
    const read = <T extends number[]>(name: string, unset: T): T =>
      batch.getAttribute(name)?.getElement(at, unset) ?? unset;
    const [place, turn] = [read<vec3>("TRANSLATION", [0, 0, 0]), read<vec4>("ROTATION", [0, 0, 0, 1])];
    return transformed(soup, MathUtils.compose(place, turn, read<vec3>("SCALE", [1, 1, 1]), node.getMatrix()));
  });
}

function transformed(soup: Soup, matrix: mat4): Soup {
  return soup.map((_, at) => {
    const axis = at % 3;
    const [x, y, z] = [soup[at - axis], soup[at - axis + 1], soup[at - axis + 2]];
    return matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
  });
}
