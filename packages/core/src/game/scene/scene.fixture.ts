import { readFileSync } from "node:fs";
import { parseEditorDocument } from "./parseEditorDocument.js";

/** A document of version 1 with every section, in its canonical text. It must load for good. */
export const SCENE_TEXT = readFileSync(new URL("./formats/scene-1.json", import.meta.url), "utf8");

export function sceneOf(source: unknown = SCENE_TEXT) {
  const parsed = parseEditorDocument(source);
  if (!parsed.ok) throw new Error(parsed.detail);
  return parsed.document;
}
