import { createSoloWorld, defineGame } from "@jgengine/core";
import { FailureBoundary, SceneCanvas, type SceneView } from "@jgengine/shell/internal";
import { type ReactNode, useCallback, useMemo } from "react";
import { TOOLS } from "../tools/toolList.js";
import { useEditor, useEditorState } from "../useEditor.js";
import { createViewport } from "./createViewport.js";
import { gameOf } from "./gameOf.js";
import { ToolBar } from "./ToolBar.js";
import { ToolOptions } from "./ToolOptions.js";

const CAMERA_HINT = "Right-drag orbits · Shift pans · Wheel zooms · WASD, Q and E fly · F frames";

/** The scene, with the tools over it and a line of help under it. */
export function Viewport(): ReactNode {
  const store = useEditor();
  const tool = useEditorState((state) => state.tool);
  const isPlaying = useEditorState((state) => state.isPlaying);
  const playable = gameOf(store);
  const world = useMemo(() => {
    const { name, content, world: ground } = playable.game;
    return store.running?.world ?? createSoloWorld({ game: defineGame({ name, content, world: ground }) });
  }, [store, playable]);
  const drive = useCallback((view: SceneView) => createViewport(store, view), [store]);
  return (
    <main className="jge-view">
      <ToolBar />
      <div className="jge-canvas" data-tool={tool}>
        <FailureBoundary renderFailure={renderFailure}>
          <SceneCanvas playable={playable} world={world} drive={drive} paused={isPlaying} />
        </FailureBoundary>
        <ToolOptions />
        <Notice />
      </div>
      <footer className="jge-status">
        <span>{TOOLS[tool].hint}</span>
        <span>{CAMERA_HINT}</span>
      </footer>
    </main>
  );
}

function Notice(): ReactNode {
  const store = useEditor();
  const notice = useEditorState((state) => state.notice);
  if (!notice) return null;
  return (
    <div className="jge-notice" role={notice.isError ? "alert" : "status"}>
      {notice.text}
      <button type="button" aria-label="Dismiss" onClick={() => store.set({ notice: null })}>
        ×
      </button>
    </div>
  );
}

/** Keeps the panels, and so the way to save, when the scene cannot be drawn. */
function renderFailure(message: string, remount: () => void): ReactNode {
  return (
    <div className="jge-failure" role="alert">
      <p>The scene could not be shown: {message}</p>
      <button type="button" onClick={remount}>
        Try again
      </button>
    </div>
  );
}
