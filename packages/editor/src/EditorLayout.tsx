import type { ReactNode } from "react";
import type { EditorStore } from "./editorStore.js";
import { EDITOR_STYLES } from "./editorStyles.js";
import { EditorContext } from "./useEditor.js";

interface EditorLayoutProps {
  readonly store: EditorStore;
  /** Goes in the bar at the top, after undo, redo and play. */
  readonly top?: ReactNode;
  readonly left?: ReactNode;
  readonly right?: ReactNode;
  readonly bottom?: ReactNode;
}

/** The viewport and its tools, with places for panels around them. It covers its nearest positioned ancestor. */
export function EditorLayout({ store, top, left, right, bottom }: EditorLayoutProps): ReactNode {
  return (
    <EditorContext value={store}>
      <div className="jge">
        <style>{EDITOR_STYLES}</style>
        <header className="jge-top">{top}</header>
        {left && <aside className="jge-left">{left}</aside>}
        <div className="jge-view" />
        {right && <aside className="jge-right">{right}</aside>}
        {bottom && <aside className="jge-bottom">{bottom}</aside>}
      </div>
    </EditorContext>
  );
}
