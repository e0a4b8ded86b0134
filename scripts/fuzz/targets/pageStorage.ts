import assert from "node:assert";
import { readFileSync } from "node:fs";
import { createEditorSession, parseEditorDocument, writeEditorDocument } from "@jgengine/core/scene";
import { draftsIn } from "../../../packages/editor/dist/saving/drafts.js";
import { keptPlace } from "../../../packages/editor/dist/viewport/keptPlace.js";
import { loadLayout } from "../../../packages/react/dist/hud/layout/storedLayout.js";
import { mutateJsonText } from "../mutate.js";
import type { Target } from "../target.js";

const storageOf = (text: string) => ({ getItem: () => text, setItem() {}, removeItem() {} });

/** Reads on a page whose storage holds `text` under every key. A damaged text must never throw. */
function onPage<T>(text: string, read: () => T): T {
  const page = { window: { localStorage: storageOf(text) }, sessionStorage: storageOf(text) };
  for (const [name, value] of Object.entries(page))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    return read();
  } catch (error) {
    return assert.fail(`It let out ${error}`);
  } finally {
    for (const name of Object.keys(page)) Reflect.deleteProperty(globalThis, name);
  }
}

const LAYOUT = JSON.stringify({ map: { x: 0, y: 1 }, chat: { x: 0.5, y: 0.25 } });

/** Where a player has put the HUD's panels. Each that is taken is on the screen. */
export const hudLayouts: Target = () => (dice, show) => {
  const placements = onPage(show(mutateJsonText(dice, LAYOUT)), () => loadLayout("a"));
  for (const { x, y } of placements.values()) assert([x, y].every((at) => Number.isFinite(at) && at >= 0 && at <= 1));
  return placements.size < 2 ? "refused" : "decoded";
};

/** The editor's unsaved work. What is restored can be edited and saved. */
export const editorDrafts: Target = () => {
  const scene = JSON.parse(readFileSync("packages/core/src/game/scene/formats/scene-1.json", "utf8"));
  const valid = JSON.stringify({ base: { version: 1, objects: [] }, mine: scene });
  return (dice, show) => {
    const text = show(mutateJsonText(dice, valid));
    const drafts = draftsIn(() => storageOf(text));
    const draft = onPage(text, () => drafts.read({ gameId: "fair", path: "a.json" }));
    if (!draft) return "refused";
    for (const side of [draft.base, draft.mine]) {
      assert(parseEditorDocument(writeEditorDocument(createEditorSession(side).document())).ok, "It cannot be saved.");
    }
    return "decoded";
  };
};

const PLACE = JSON.stringify({ position: [1, 2, 3], target: [0, 0, 0] });

/** Where the editor was looking. */
export const editorPlaces: Target = () => (dice, show) => {
  const place = onPage(show(mutateJsonText(dice, PLACE)), () => keptPlace("fair"));
  if (!place) return "refused";
  for (const point of [place.position, place.target]) assert(point.length === 3 && point.every(Number.isFinite));
  return "decoded";
};
