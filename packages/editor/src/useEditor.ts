import type { EditorSession } from "@jgengine/core/scene";
import { createContext, useContext, useSyncExternalStore } from "react";
import type { EditorState, EditorStore } from "./editorStore.js";

export const EditorContext = createContext<EditorStore | null>(null);

/** The store of the editor around this component. */
export function useEditor(): EditorStore {
  const store = useContext(EditorContext);
  if (!store) throw new Error("The editor's panels must be inside its EditorLayout.");
  return store;
}

/** One value of the editor's state. `pick` must give the same value until that changes. */
export function useEditorState<T>(pick: (state: EditorState) => T): T {
  const store = useEditor();
  return useSyncExternalStore(store.subscribe, () => pick(store.get()));
}

/** One value of the session. `pick` runs at each move of a drag, so it must be cheap, and give the same value until that changes. */
export function useSessionValue<T>(pick: (session: EditorSession) => T): T {
  const { session } = useEditor();
  return useSyncExternalStore(session.subscribe, () => pick(session));
}
