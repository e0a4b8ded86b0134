import { createHash } from "node:crypto";
import type { GLTF } from "@gltf-transform/core";
import { messageOf } from "@jgengine/core/internal";
import type { ModelBounds } from "@jgengine/core/scene/assetSpace";
import { FaultError } from "../assetTypes.js";
import { boundsOf } from "./boundsOf.js";
import { type BoxFit, fitBoxes } from "./fitBoxes.js";
import { readGeometry } from "./readGeometry.js";

/** What a model's meshes take up, in its file's units. */
export interface Measures {
  /** Null if it has only clips. */
  readonly bounds: ModelBounds | null;
  readonly boxes?: readonly ModelBounds[];
}

const MAX_KNOWN = 10_000;
/** By a digest of all that they follow from, as a dev server lists the same folder again and again. */
const known = new Map<string, Measures>();

/** Decodes and measures a model, unless this process already has. `fit` is in the file's units. */
export async function measureGeometry(
  json: GLTF.IGLTF,
  buffers: readonly Uint8Array<ArrayBuffer>[],
  fit?: Required<BoxFit>,
): Promise<Measures> {
  const hash = createHash("sha256").update(JSON.stringify([json, fit, buffers.map(({ length }) => length)]));
  const key = buffers.reduce((sum, bytes) => sum.update(bytes), hash).digest("base64");
  const former = known.get(key);
  if (former) return former;
  const document = await readGeometry(json, buffers);
  const bounds = boundsOf(document);
  let boxes: Measures["boxes"];
  try {
    boxes = bounds && fit ? fitBoxes(document, fit) : undefined;
  } catch (error) {
    throw new FaultError({ reason: "bad-fit", message: `No boxes can be fitted to it: ${messageOf(error)}.` });
  }
  const measures = { bounds, ...(boxes && { boxes }) };
  if (known.size >= MAX_KNOWN) known.clear();
  known.set(key, measures);
  return measures;
}
