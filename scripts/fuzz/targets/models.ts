import assert from "node:assert";
import { inspectModel } from "../../../packages/assets/dist/gltf/inspectModel.js";
import { bakeNavMesh, NavBakeError } from "../../../packages/navbake/dist/index.js";
import { extensionsOf } from "../../../packages/shell/dist/models/extensionsOf.js";
import type { Dice } from "../../simulate/dice.js";
import { mutateBytes, mutateJson } from "../mutate.js";
import type { Target } from "../target.js";

const BODY = Buffer.concat([
  Buffer.from(Float32Array.of(0, 0, 0, 1, 2, 0, 0, 0, 3).buffer),
  Buffer.from(Uint32Array.of(0, 1, 2).buffer),
]);
const MODEL = {
  asset: { version: "2.0" },
  extensionsUsed: ["EXT_mesh_gpu_instancing"],
  scenes: [{ nodes: [0] }],
  nodes: [
    { children: [1, 2] },
    { mesh: 0, scale: [1, 2, 1] },
    { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, targets: [{ POSITION: 3 }] }], weights: [0.5] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: "VEC3" },
    { bufferView: 1, componentType: 5125, count: 3, type: "SCALAR" },
    { componentType: 5126, count: 2, type: "VEC3" },
    {
      componentType: 5126,
      count: 3,
      type: "VEC3",
      sparse: { count: 1, indices: { bufferView: 1, componentType: 5125 }, values: { bufferView: 0 } },
    },
  ],
  bufferViews: [
    { buffer: 0, byteOffset: 0, byteLength: 36, byteStride: 12 },
    { buffer: 0, byteOffset: 36, byteLength: 12 },
  ],
};

/** A damaged `.gltf` or `.glb` file. */
function damagedModel(dice: Dice, show: <T>(input: T) => T): Uint8Array<ArrayBuffer> {
  const buffer = { byteLength: BODY.length };
  const uri = `data:application/octet-stream;base64,${BODY.toString("base64")}`;
  return new Uint8Array(
    dice.pick([
      () => Buffer.from(show(mutateJson(dice, { ...MODEL, buffers: [{ ...buffer, uri }] }))),
      () => glbOf(show(mutateJson(dice, { ...MODEL, buffers: [buffer] }))),
      () => show(mutateBytes(dice, glbOf(JSON.stringify({ ...MODEL, buffers: [buffer] })))),
    ])(),
  );
}

function glbOf(json: string): Buffer {
  const text = Buffer.from(json + " ".repeat(-Buffer.byteLength(json) & 3));
  const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
  const chunks = Buffer.concat([
    word(text.length),
    Buffer.from("JSON"),
    text,
    word(BODY.length),
    Buffer.from("BIN\0"),
    BODY,
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

/** A model, as it is measured and at times has boxes fitted. */
export const models: Target = () => async (dice, show) => {
  const fit = dice.chance(0.3) ? { cellSize: 1, skipNodes: [], maxLedge: 0 } : undefined;
  await inspectModel(damagedModel(dice, show), async () => new Uint8Array(), fit);
  return "decoded" as const;
};

/** So wide that a bake is refused as soon as its models have been read. */
const PLAIN = { positions: [0, 0, 0, 0, 0, 1e4, 1e4, 0, 0] };

/** A model, as far as the triangles that a navmesh is baked from. */
export const bakedModels: Target = () => async (dice, show) => {
  const options = { triangles: [PLAIN], models: [{ bytes: damagedModel(dice, show) }] };
  const error = await bakeNavMesh(options).catch((thrown: unknown) => thrown);
  assert(error instanceof NavBakeError, `The bake gave ${error}.`);
  return error.message.includes("models[0]") ? "refused" : "decoded";
};

/** A model, as far as the shell reads it before three does. */
export const drawnModels: Target = () => (dice, show) => {
  for (const name of extensionsOf(damagedModel(dice, show).buffer)) assert.equal(typeof name, "string");
  return "decoded";
};
