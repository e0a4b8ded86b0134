import { nearestName } from "../../base/checkOptions.js";
import { describeValue } from "../../codec/plainValue.js";
import type { EditorCommand } from "./editorCommand.js";
import {
  addItem,
  type CommandOf,
  duplicateItems,
  editPoints,
  patchItems,
  removeItems,
  transformItems,
} from "./itemEdits.js";
import { patchPart, removeAsset, sculpt, setPanel, setRow } from "./partEdits.js";
import { assetShape, bakeShape, placementShape, strokeShape } from "./partShapes.js";
import { SceneFault, within } from "./sceneFault.js";
import { ITEM_SECTIONS } from "./sceneItems.js";
import type { SceneStore } from "./sceneStore.js";
import {
  anyObject,
  choice,
  data,
  flag,
  list,
  name,
  nullable,
  number,
  record,
  type Shape,
  vector,
  whole,
} from "./shapes.js";
import { layStreetPaths } from "./streetEdits.js";

type Apply<C> = (store: SceneStore, command: C, depth: number) => unknown;

const MAX_BATCH_DEPTH = 16;

/** A type of command: the fields that it needs, those that it may have, and what it does. */
function command<C>(needed: Record<string, Shape>, optional: Record<string, Shape>, apply: Apply<C>): Apply<C> {
  const shape = record<Record<string, unknown>>({ type: name, ...needed, ...optional }, Object.keys(needed));
  return (store, given, depth) => apply(store, shape(given) as C, depth);
}

const id = name;
const ids = list(name);
const index = whole(0);
const patch = nullable(anyObject);

const COMMANDS: { readonly [T in EditorCommand["type"]]: Apply<CommandOf<T>> } = {
  add: command({ section: choice(...ITEM_SECTIONS), item: anyObject }, {}, addItem),
  remove: command<CommandOf<"remove">>({ ids }, {}, removeItems),
  duplicate: command({ ids }, { offset: vector }, duplicateItems),
  transform: command(
    { ids },
    { translate: vector, rotateY: number(-1e6, 1e6), scale: number(0.001, 1000), pivot: vector },
    transformItems,
  ),
  patch: command({ ids, patch: anyObject }, {}, (store, { ids, patch }) => patchItems(store, ids, patch)),
  reparent: command({ ids, parent: nullable(name) }, {}, (store, { ids, parent }) =>
    patchItems(store, ids, { parent }),
  ),
  insertPoint: command({ id, point: vector }, { index }, editPoints),
  movePoint: command({ id, index, point: vector }, {}, editPoints),
  removePoint: command({ id, index }, {}, editPoints),
  sculpt: command({ stroke: strokeShape }, { extend: flag }, sculpt),
  setTerrain: command({ patch }, {}, (store, { patch }) => patchPart(store, "terrain", patch)),
  setEnvironment: command({ patch }, {}, (store, { patch }) => patchPart(store, "environment", patch)),
  setMeta: command({ patch }, {}, (store, { patch }) => patchPart(store, "meta", patch)),
  setPanel: command({ id, placement: nullable(placementShape) }, {}, setPanel),
  setAsset: command({ asset: assetShape }, {}, (store, { asset }) => setRow(store, "assets", asset.id, asset)),
  removeAsset: command({ id }, {}, removeAsset),
  setBake: command({ bake: bakeShape }, {}, (store, { bake }) => setRow(store, "bakes", bake.id, bake)),
  removeBake: command({ id }, {}, (store, { id }) => setRow(store, "bakes", id)),
  generateStreets: command({ id }, { rules: data }, layStreetPaths),
  batch: command({ commands: list(anyObject) }, {}, (store, { commands }, depth) => {
    if (depth >= MAX_BATCH_DEPTH) throw new SceneFault(`nests more than ${MAX_BATCH_DEPTH} batches.`, "too-large");
    return within("commands", () =>
      commands.flatMap((one, at) => within(at, () => applyCommand(store, one, depth + 1))),
    );
  }),
};

/** Checks and applies a command, and gives the ids that it created. After a `SceneFault` the caller takes it back. */
export function applyCommand(store: SceneStore, given: unknown, depth = 0): string[] {
  const { type } = anyObject(given);
  if (typeof type !== "string" || !Object.hasOwn(COMMANDS, type)) {
    const types = Object.keys(COMMANDS);
    const advice =
      typeof type === "string"
        ? `The nearest is "${nearestName(type.slice(0, 40), types)}"`
        : `It takes ${types.join(", ")}`;
    throw new SceneFault(`is ${describeValue(type)}, which is no command. ${advice}.`, "unknown-command", ["type"]);
  }
  const created = (COMMANDS[type as EditorCommand["type"]] as Apply<unknown>)(store, given, depth);
  return Array.isArray(created) ? created : [];
}
