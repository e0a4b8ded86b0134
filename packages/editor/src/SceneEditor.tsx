import type { ReactNode } from "react";
import { EditorLayout } from "./EditorLayout.js";
import type { EditorStore } from "./editorStore.js";

/** What `SceneEditor` takes. */
export interface SceneEditorProps {
  /** From `createEditorStore`. Keep it in a constant. */
  readonly store: EditorStore;
  /** Gives it a button that calls this. */
  readonly onClose?: () => void;
}

/** The whole editor: the viewport, its tools and the panels. It covers its nearest positioned ancestor. */
export function SceneEditor({ store, onClose }: SceneEditorProps): ReactNode {
  const close = onClose && (
    <button type="button" onClick={onClose}>
      Back to the game
    </button>
  );
  return <EditorLayout store={store} top={close} />;
}
