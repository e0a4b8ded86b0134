import { messageOf } from "@jgengine/core/internal";
import { createEmptyEditorDocument, type EditorDocument, writeEditorDocument } from "@jgengine/core/scene";
import { type PlayableGame, withSceneDocument } from "@jgengine/shell";
import { useEffect, useMemo, useState } from "react";
import type { EditorStore } from "../editorStore.js";

/** A game over the scene that was last saved, as of the editor's closing. Saving reloads no page, and a host has it by then. */
export function useSavedGame(playable: PlayableGame, { session }: EditorStore, isOpen: boolean): PlayableGame {
  const [text, setText] = useState<string>();
  useEffect(() => {
    if (!isOpen) return;
    let saved: EditorDocument | undefined;
    const stop = session.subscribe(() => {
      if (!session.isDirty()) saved = session.document();
    });
    return () => {
      stop();
      if (saved) setText(writeEditorDocument(saved));
    };
  }, [session, isOpen]);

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
