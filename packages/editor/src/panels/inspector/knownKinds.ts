import type { SceneItemSection } from "@jgengine/core/scene";
import type { EditorStore } from "../../editorStore.js";

const BUILT_IN = { markers: ["spawn", "poi", "group"], volumes: ["trigger", "soil"], paths: ["path", "road"] };

/** The kinds that the game has resolvers for. */
export function gameKinds({ playable }: EditorStore): readonly string[] {
  return playable?.game.scene?.kinds ?? [];
}

/** The kinds to suggest for an item: those that the engine and the game know. */
export function knownKinds(store: EditorStore, section: SceneItemSection): string[] {
  return section === "objects" || section === "lights" ? [] : [...new Set([...BUILT_IN[section], ...gameKinds(store)])];
}
