import { describeValue } from "../../codec/plainValue.js";
import type { EditorCommand } from "./editorCommand.js";
import { ITEM_SHAPES } from "./itemShapes.js";
import { SceneFault, within } from "./sceneFault.js";
import type { SceneEntry, SceneItemSection } from "./sceneItems.js";
import type { SceneStore } from "./sceneStore.js";
import { sceneItemPosition, transformItem } from "./transformItem.js";

/** The command of a type. */
export type CommandOf<T extends EditorCommand["type"]> = Extract<EditorCommand, { readonly type: T }>;

/** An object with the fields of a patch in place of its own, and without those that are null there. */
export function patched(value: object | undefined, patch: object): Record<string, unknown> {
  const changes = Object.entries(patch).filter(([, field]) => field !== undefined);
  return { ...value, ...Object.fromEntries(changes.map(([key, field]) => [key, field ?? undefined])) };
}

function find(store: SceneStore, id: string): SceneEntry {
  const entry = store.get(id);
  if (!entry) throw new SceneFault(`names ${describeValue(id)}, which is the id of no item.`, "unknown-id");
  return entry;
}

function findUnlocked(store: SceneStore, id: string): SceneEntry {
  const entry = find(store, id);
  if (entry.item.locked) throw new SceneFault(`would change ${describeValue(id)}, which is locked.`, "locked");
  return entry;
}

/** Checks an item and its parent, and stores it. */
function write(store: SceneStore, section: SceneItemSection, fields: object, id: string): void {
  const item = within(id, () => ITEM_SHAPES[section](fields));
  if (item.parent !== store.get(id)?.item.parent) {
    for (let above = item.parent; above !== undefined; above = find(store, above).item.parent) {
      if (above === id) throw new SceneFault(`would make ${describeValue(id)} its own ancestor.`, "parent-cycle");
    }
  }
  store.put(id, Object.freeze({ section, item } as SceneEntry));
}

/** Those of `ids` that are under no other of them, each with its descendants, parents before their children. */
function families(store: SceneStore, ids: readonly string[]): string[][] {
  const chosen = new Set(ids);
  const roots = [...chosen].filter((id) => {
    let above = find(store, id).item.parent;
    while (above !== undefined && !chosen.has(above)) above = find(store, above).item.parent;
    return above === undefined;
  });
  return roots.map((root) => {
    const family = [root];
    for (const id of family) for (const child of store.children(id)) family.push(child);
    return family;
  });
}

export function addItem(store: SceneStore, { section, item }: CommandOf<"add">): string[] {
  const like = "catalogId" in item ? item.catalogId : "kind" in item ? item.kind : "light";
  const id = item.id ?? store.freeId(typeof like === "string" ? like : section);
  if (store.get(id)) throw new SceneFault(`adds ${describeValue(id)}, which is already there.`, "duplicate-id");
  write(
    store,
    section,
    within("item", () => ITEM_SHAPES[section]({ ...item, id })),
    id,
  );
  return [id];
}

export function removeItems(store: SceneStore, { ids }: Pick<CommandOf<"remove">, "ids">): void {
  for (const id of families(store, ids).flat()) store.put(findUnlocked(store, id).item.id, undefined);
}

export function duplicateItems(store: SceneStore, { ids, offset }: CommandOf<"duplicate">): string[] {
  return families(store, ids).map((family) => {
    const copies = new Map<string | undefined, string>();
    for (const original of family) {
      const entry = find(store, original);
      const id = store.freeId(original);
      const parent = copies.get(entry.item.parent) ?? entry.item.parent;
      const moved = transformItem(entry, { pivot: [0, 0, 0], translate: offset });
      write(store, entry.section, { ...moved, id, parent, locked: false }, id);
      copies.set(original, id);
    }
    return copies.get(family[0]) as string;
  });
}

export function transformItems(store: SceneStore, command: CommandOf<"transform">): void {
  for (const family of families(store, command.ids)) {
    const transform = { ...command, pivot: command.pivot ?? sceneItemPosition(find(store, family[0]).item) };
    for (const id of family) {
      const entry = findUnlocked(store, id);
      write(store, entry.section, transformItem(entry, transform), id);
    }
  }
}

export function patchItems(store: SceneStore, ids: readonly string[], patch: object): void {
  if ("id" in patch) throw new SceneFault('cannot change an "id", which games refer to. Set a "label".');
  const onlyFlags = Object.keys(patch).every((key) => key === "locked" || key === "hidden");
  for (const id of new Set(ids)) {
    const { section, item } = (onlyFlags ? find : findUnlocked)(store, id);
    write(store, section, patched(item, patch), id);
  }
}

export function editPoints(store: SceneStore, command: CommandOf<"insertPoint" | "movePoint" | "removePoint">): void {
  const { id, type } = command;
  const { section, item } = findUnlocked(store, id);
  if (section !== "paths") throw new SceneFault(`names ${describeValue(id)}, which is not a path.`);
  const points = [...item.points];
  const last = type === "insertPoint" ? points.length : points.length - 1;
  const { index = last } = command;
  if (index > last) throw new SceneFault(`must be at most ${last}, not ${index}.`, "bad-value", ["index"]);
  points.splice(index, type === "insertPoint" ? 0 : 1, ...("point" in command ? [command.point] : []));
  write(store, section, { ...item, points }, id);
}
