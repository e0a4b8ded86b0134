import { readdirSync, readFileSync } from "node:fs";
import { parseImportSpec } from "@jgengine/assets";
import { claimedType } from "../../../packages/assets/dist/fileTypes/classifyAsset.js";
import { findDamage } from "../../../packages/assets/dist/fileTypes/findDamage.js";
import { inspectModel } from "../../../packages/assets/dist/gltf/inspectModel.js";
import { matcherOf } from "../../../packages/assets/dist/matcherOf.js";
import { mutateBytes, mutateJson, mutateJsonText } from "../mutate.js";
import type { Target } from "../target.js";

const SPEC = JSON.stringify({
  version: 1,
  ignore: ["**/*.blend"],
  rules: [{ match: "props/*.glb", id: "a", license: "CC0-1.0", space: { units: "cm", facing: "-x" } }],
});

/** An `import.json`, and then its patterns. */
export const importSpecs: Target = () => (dice, show) => {
  const { ignore = [], rules = [] } = parseImportSpec(show(mutateJsonText(dice, SPEC)));
  for (const pattern of [...ignore, ...rules.map(({ match }) => match)]) matcherOf(pattern)(`${"a".repeat(60)}.glb`);
  return "decoded";
};

/** Images, sounds, fonts and models, as far as their structure is checked. */
export const assetFiles: Target = () => {
  const files = ["packages/assets/src/files", "packages/shell/src/models/files"].flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .filter(claimedType)
      .map((name) => ({ name, bytes: readFileSync(`${folder}/${name}`) })),
  );
  return (dice, show) => {
    const { name, bytes } = dice.pick(files);
    return findDamage(show(mutateBytes(dice, bytes)), claimedType(name)) ? "refused" : "decoded";
  };
};

const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 1, 2, 0, 0, 0, 3).buffer);
const MODEL = {
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ children: [1] }, { mesh: 0, scale: [1, 2, 1] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteOffset: 0, byteLength: 36, byteStride: 12 }],
  buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${CORNERS.toString("base64")}` }],
};

/** A glTF model, as it is measured. */
export const models: Target = () => async (dice, show) => {
  await inspectModel(Buffer.from(show(mutateJson(dice, MODEL))), async () => new Uint8Array());
  return "decoded" as const;
};
