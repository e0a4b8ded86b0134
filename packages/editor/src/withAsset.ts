import type { EditorCommand } from "@jgengine/core/scene";
import type { EditorStore } from "./editorStore.js";

/** A command that uses an asset, after one that adds it to the document if need be. What the author has set on it stays. */
export function withAsset(store: EditorStore, catalogId: unknown, command: EditorCommand): EditorCommand {
  const listed = store.get().assets.find(({ id }) => id === catalogId);
  if (listed?.url === undefined || store.session.section("assets").some(({ id }) => id === catalogId)) return command;
  return { type: "batch", commands: [{ type: "setAsset", asset: { ...listed, url: listed.url } }, command] };
}
