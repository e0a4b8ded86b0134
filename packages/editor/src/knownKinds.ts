import { BUILT_IN_KINDS } from "@jgengine/core/internal";
import type { SceneItemSection } from "@jgengine/core/scene";
import type { EditorStore } from "./editorStore.js";

/** The kinds that the game has resolvers for. */
export function gameKinds({ playable }: EditorStore): readonly string[] {
  return playable?.game.scene?.kinds ?? [];
}

/** The kinds to suggest for an item: those that the engine and the game know, and those that the document has. */
export function knownKinds(store: EditorStore, section: SceneItemSection): string[] {
  if (section === "objects" || section === "lights") return [];
  const used = store.session.section(section).map(({ kind }) => kind);
  return [...new Set([...BUILT_IN_KINDS[section], ...gameKinds(store), ...used])];
}
