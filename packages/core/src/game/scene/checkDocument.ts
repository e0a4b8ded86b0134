import type { ValuePath } from "../../codec/jsonFault.js";
import { describeValue } from "../../codec/plainValue.js";
import { type EditorDocument, SCENE_DOCUMENT_VERSION } from "./editorDocument.js";
import { ITEM_SHAPES } from "./itemShapes.js";
import { assetShape, bakeShape, environmentShape, terrainShape, uiShape } from "./partShapes.js";
import { SceneFault } from "./sceneFault.js";
import { ITEM_SECTIONS } from "./sceneItems.js";
import { anyObject, data, list, record, unlessEmpty } from "./shapes.js";

type Placed = Map<string, { readonly path: ValuePath; readonly parent?: string }>;

const LISTS = ["assets", ...ITEM_SECTIONS, "bakes"] as const;

const documentShape = record<Partial<EditorDocument>>({
  version: (value) => value,
  meta: unlessEmpty(data),
  environment: unlessEmpty(environmentShape),
  terrain: terrainShape,
  ui: (value) => (Object.keys(uiShape(value).panels).length > 0 ? uiShape(value) : undefined),
  assets: list(assetShape),
  objects: list(ITEM_SHAPES.objects),
  markers: list(ITEM_SHAPES.markers),
  lights: list(ITEM_SHAPES.lights),
  volumes: list(ITEM_SHAPES.volumes),
  paths: list(ITEM_SHAPES.paths),
  bakes: list(bakeShape),
});

/** Gives a frozen list in the order of its ids. */
export function sortedById<T extends { readonly id: string }>(items: Iterable<T>): readonly T[] {
  return Object.freeze([...items].sort((a, b) => (a.id < b.id ? -1 : 1)));
}

/** Gives the canonical form of a document, or throws a `SceneFault`. */
export function checkDocument(value: unknown): EditorDocument {
  checkVersion(anyObject(value).version);
  const given = documentShape(value);
  const items: Placed = new Map();
  const document: Record<string, unknown> = { ...given };
  for (const section of LISTS) {
    const seen: Placed = section === "assets" || section === "bakes" ? new Map() : items;
    const rows: readonly { id: string; parent?: string }[] = given[section] ?? [];
    for (const [index, { id, parent }] of rows.entries()) {
      const first = seen.get(id)?.path;
      if (first) {
        const message = `is ${describeValue(id)}, which ${first[0]}[${first[1]}] already has.`;
        throw new SceneFault(message, "duplicate-id", [section, index, "id"]);
      }
      seen.set(id, { path: [section, index], parent });
    }
    delete document[section];
    document[section] = sortedById(rows);
  }
  checkParents(items);
  return Object.freeze(document) as unknown as EditorDocument;
}

function checkVersion(version: unknown): void {
  if (version === SCENE_DOCUMENT_VERSION) return;
  if (version === undefined) throw new SceneFault(`needs "version": ${SCENE_DOCUMENT_VERSION}. Is it a scene?`);
  if (Number.isInteger(version) && Number(version) > SCENE_DOCUMENT_VERSION) {
    const message = `is ${version}, but this release reads only up to ${SCENE_DOCUMENT_VERSION}. Upgrade JGengine.`;
    throw new SceneFault(message, "newer-version", ["version"]);
  }
  throw new SceneFault(`must be the number ${SCENE_DOCUMENT_VERSION}, not ${describeValue(version)}.`, "bad-value", [
    "version",
  ]);
}

function checkParents(items: Placed): void {
  /** For each item that was reached, the item from which that walk up began. */
  const walks = new Map<string, string>();
  for (const start of items.keys()) {
    for (let id = start, row = items.get(id); row?.parent !== undefined && !walks.has(id); row = items.get(id)) {
      walks.set(id, start);
      id = row.parent;
      const [is, path] = [`is ${describeValue(id)}`, [...row.path, "parent"]];
      if (!items.has(id)) throw new SceneFault(`${is}, which is the id of no item.`, "unknown-id", path);
      if (walks.get(id) === start)
        throw new SceneFault(`${is}, so the item is its own ancestor.`, "parent-cycle", path);
    }
  }
}
