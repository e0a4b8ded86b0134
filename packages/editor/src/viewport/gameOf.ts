import { DEFAULT_WALK_CODES, defineGameDefinition } from "@jgengine/core";
import { defineGame, type PlayableGame, withSceneDocument } from "@jgengine/shell";
import type { EditorStore } from "../editorStore.js";

let walker: PlayableGame | undefined;

/** The editor's game, or one in which a figure walks about. */
export function gameOf({ playable }: EditorStore): PlayableGame {
  if (playable) return playable;
  walker ??= defineGame({
    name: "jgengine-editor",
    input: DEFAULT_WALK_CODES,
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("walker", { id: userId, role: "player" }) },
  });
  return walker;
}

/** The game over the document as it is now. It also has the models that can be placed, so that placing one builds nothing. */
export function editedGameOf(store: EditorStore): PlayableGame {
  const document = store.session.document();
  const assets = new Map(document.assets.map((asset) => [asset.id, asset]));
  for (const { url, ...listed } of store.get().assets)
    if (url !== undefined && !assets.has(listed.id)) assets.set(listed.id, { ...listed, url });
  return withSceneDocument(gameOf(store), { ...document, assets: [...assets.values()] });
}

/** The game over the document as it is now, for one player in this page. It reads and writes no save. */
export function playtestOf(store: EditorStore): PlayableGame {
  const playable = withSceneDocument(gameOf(store), store.session.document());
  const game = defineGameDefinition({ ...playable.game, multiplayer: undefined, persist: undefined, save: undefined });
  return { ...playable, game };
}
