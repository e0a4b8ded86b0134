import { describeValue, valuesEqual } from "../../codec/plainValue.js";
import { sortedById } from "./checkDocument.js";
import type { SceneAsset, SceneBake } from "./editorDocument.js";
import { type CommandOf, patched } from "./itemEdits.js";
import { environmentShape, terrainShape, uiShape } from "./partShapes.js";
import { SceneFault, within } from "./sceneFault.js";
import type { SceneStore } from "./sceneStore.js";
import { data, type Shape, unlessEmpty } from "./shapes.js";

const SHAPES = { terrain: terrainShape, environment: unlessEmpty(environmentShape), meta: unlessEmpty(data) };

export function patchPart(store: SceneStore, part: keyof typeof SHAPES, patch: object | null): void {
  const shape: Shape<object | undefined> = SHAPES[part];
  store.setPart(part, patch ? within(part, () => shape(patched(store.section(part), patch))) : undefined);
}

export function sculpt(store: SceneStore, { stroke, extend }: CommandOf<"sculpt">): void {
  const { strokes = [] } = store.section("terrain") ?? {};
  const last = strokes.at(-1);
  const joins = extend && last && valuesEqual({ ...last, points: 0 }, { ...stroke, points: 0 });
  const next = joins
    ? [...strokes.slice(0, -1), { ...last, points: [...last.points, ...stroke.points] }]
    : [...strokes, stroke];
  patchPart(store, "terrain", { strokes: next });
}

export function setPanel(store: SceneStore, { id, placement }: CommandOf<"setPanel">): void {
  const ui = uiShape({ panels: patched(store.section("ui")?.panels, { [id]: placement }) });
  store.setPart("ui", Object.keys(ui.panels).length > 0 ? ui : undefined);
}

/** Adds or replaces an asset or a bake, or without a `row` removes it. */
export function setRow(store: SceneStore, part: "assets" | "bakes", id: string, row?: SceneAsset | SceneBake): void {
  const rows: readonly (SceneAsset | SceneBake)[] = store.section(part);
  const others = rows.filter((other) => other.id !== id);
  if (!row && others.length === rows.length) {
    throw new SceneFault(`names ${describeValue(id)}, which is none of the ${part}.`, "unknown-id");
  }
  store.setPart(part, sortedById(row ? [...others, row] : others) as readonly SceneAsset[] | readonly SceneBake[]);
}

export function removeAsset(store: SceneStore, { id }: CommandOf<"removeAsset">): void {
  setRow(store, "assets", id);
  const user = store.section("objects").find(({ catalogId }) => catalogId === id);
  if (user) throw new SceneFault(`would take away the model of ${describeValue(user.id)}.`, "asset-in-use");
}
