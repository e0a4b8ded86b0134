import { type ReactNode, useSyncExternalStore } from "react";
import type { EditorStore } from "./editorStore.js";
import { EDITOR_STYLES } from "./editorStyles.js";
import { EditorContext } from "./useEditor.js";
import { PlayButton, Playtest } from "./viewport/Playtest.js";
import { HistoryButtons, ViewButtons } from "./viewport/ToolBar.js";
import { Viewport } from "./viewport/Viewport.js";
import { VIEWPORT_STYLES } from "./viewport/viewportStyles.js";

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
  const isPlaying = useSyncExternalStore(store.subscribe, () => store.get().isPlaying);
  return (
    <EditorContext value={store}>
      <div className="jge" data-playing={isPlaying}>
        <style>{EDITOR_STYLES + VIEWPORT_STYLES}</style>
        <header className="jge-top">
          <HistoryButtons />
          <PlayButton />
          {!isPlaying && <ViewButtons />}
          {top}
        </header>
        {left && <aside className="jge-left">{left}</aside>}
        <Viewport />
        {right && <aside className="jge-right">{right}</aside>}
        {bottom && <aside className="jge-bottom">{bottom}</aside>}
        {isPlaying && <Playtest />}
      </div>
    </EditorContext>
  );
}
