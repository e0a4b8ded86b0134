import { messageOf } from "@jgengine/core/internal";
import { createEmptyEditorDocument, writeEditorDocument } from "@jgengine/core/scene";
import { type PlayableGame, withSceneDocument } from "@jgengine/shell";
import { useMemo, useState, useSyncExternalStore } from "react";
import type { EditorStore } from "../editorStore.js";
import { sceneFileOf } from "../saving/useSceneFile.js";

/** A game over the scene that is on disk, which is the one that a host has. It stays as it is while the editor is open. */
export function useSavedGame(playable: PlayableGame, store: EditorStore, isOpen: boolean): PlayableGame {
  const file = sceneFileOf(store);
  const onDisk = useSyncExternalStore(file.subscribe, () => file.get().onDisk);
  const [shown, setShown] = useState(onDisk);
  if (!isOpen && shown !== onDisk) setShown(onDisk);
  const text = useMemo(() => shown && writeEditorDocument(shown), [shown]);

  return useMemo(() => {
    if (
      text === undefined ||
      text === writeEditorDocument(playable.game.scene?.document ?? createEmptyEditorDocument())
    )
      return playable;
    try {
      return withSceneDocument(playable, JSON.parse(text));
    } catch (error) {
      // The editor must stay within reach, to mend it.
      console.error(`The game cannot take the saved scene, and keeps the one that it had: ${messageOf(error)}`);
      return playable;
    }
  }, [playable, text]);
}
