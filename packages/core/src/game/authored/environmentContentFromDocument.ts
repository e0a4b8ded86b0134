import { checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { HeightAt } from "../../world/environment/environmentPart.js";
import type { TerrainFlattenMask } from "../../world/environment/groundEdits.js";
import type { WorldBounds } from "../../world/worldFeature.js";
import type { EditorDocument } from "../scene/editorDocument.js";
import { requireDocument } from "../scene/parseEditorDocument.js";
import { createSculptedGround } from "../scene/sculptedGround.js";

/** What `environmentContentFromDocument` takes. */
export interface EnvironmentContentOptions {
  /** The metres of ground beyond the furthest item, in a document whose terrain has no bounds. Defaults to 32. */
  readonly padding?: number;
  /** The kinds of marker that get a clearing. Defaults to "spawn" and "poi". */
  readonly clearanceKinds?: readonly string[];
  /** Defaults to 6. Any marker's `meta.clearance` takes its place, and 0 is none. */
  readonly clearanceRadius?: number;
}

/** For `terrain({ bounds, flatten: clearings, sculpt })`. */
export interface EnvironmentContent {
  readonly bounds: WorldBounds;
  readonly clearings: readonly TerrainFlattenMask[];
  /** Puts the document's brush strokes on some ground. */
  readonly sculpt: (below: HeightAt) => HeightAt;
}

/**
 * The extent, clearings and sculpting of a document, for a terrain whose other options are in code.
 * @capability Fit a world's ground to a scene document
 */
export function environmentContentFromDocument(
  source: EditorDocument,
  options: EnvironmentContentOptions = {},
): EnvironmentContent {
  const name = "environmentContentFromDocument";
  const document = requireDocument(name, source);
  checkOptions(name, options, ["padding", "clearanceKinds", "clearanceRadius"]);
  const padding = checkNumber(`${name}: padding`, options.padding ?? 32, 1);
  const kinds = checkList(`${name}: clearanceKinds`, options.clearanceKinds ?? ["spawn", "poi"]);
  const usual = checkNumber(`${name}: clearanceRadius`, options.clearanceRadius ?? 6, 0);
  const clearings = document.markers.flatMap(({ id, kind, position: [x, , z], meta }) => {
    const given = (meta?.clearance ?? (kinds.includes(kind) ? usual : 0)) as number;
    const radius = checkNumber(`meta.clearance of marker ${JSON.stringify(id)}`, given, 0);
    return radius > 0 ? [{ center: [x, z] as const, radius }] : [];
  });
  return {
    bounds: document.terrain?.bounds ?? boundsAround(document, padding),
    clearings,
    sculpt: (below) => createSculptedGround(below, document.terrain).heightAt,
  };
}

function boundsAround(document: EditorDocument, padding: number): WorldBounds {
  let [w, d] = [0, 0];
  function cover(x: number, z: number, reach = 0): void {
    w = Math.max(w, Math.abs(x) + reach);
    d = Math.max(d, Math.abs(z) + reach);
  }
  const { objects, markers, lights, volumes, paths, terrain } = document;
  for (const { position } of [...objects, ...markers, ...lights]) cover(position[0], position[2]);
  for (const { position, size } of volumes) cover(position[0], position[2], Math.max(size[0], size[2]) / 2);
  for (const { points, width = 0 } of paths) for (const [x, , z] of points) cover(x, z, width / 2);
  for (const { points, radius } of terrain?.strokes ?? []) for (const [x, z] of points) cover(x, z, radius);
  return { w: 2 * (w + padding), d: 2 * (d + padding) };
}
