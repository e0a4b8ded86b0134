import type { ReactNode } from "react";
import { TOOL_NAMES, TOOLS } from "../tools/toolList.js";
import { useEditor, useEditorState, useSessionValue } from "../useEditor.js";

/** The steps on offer, with how each is written. */
const STEPS = {
  move: { values: [0.1, 0.25, 0.5, 1, 2, 4], text: (metres: number) => `${metres} m` },
  rotate: {
    values: [180, 36, 12, 6, 4, 2].map((share) => Math.PI / share),
    text: (radians: number) => `${Math.round((radians * 180) / Math.PI)}°`,
  },
  scale: { values: [0.05, 0.1, 0.25, 0.5], text: (factor: number) => `${Math.round(100 * factor)}%` },
};

export function ToolBar(): ReactNode {
  const store = useEditor();
  const tool = useEditorState((state) => state.tool);
  return (
    <fieldset className="jge-tools" aria-label="Tools">
      {TOOL_NAMES.map((name, index) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === tool}
          aria-keyshortcuts={`${index + 1}`}
          title={TOOLS[name].hint}
          onClick={() => store.set({ tool: name })}
        >
          {TOOLS[name].label}
          <kbd aria-hidden>{index + 1}</kbd>
        </button>
      ))}
    </fieldset>
  );
}

/** Snapping, and how far the view reaches. */
export function ViewButtons(): ReactNode {
  const store = useEditor();
  const tool = useEditorState((state) => state.tool);
  const snap = useEditorState((state) => state.snap);
  const seesFar = useEditorState((state) => state.seesFar);
  const kind = tool === "rotate" || tool === "scale" ? tool : "move";
  const { values, text } = STEPS[kind];
  return (
    <fieldset className="jge-view-buttons" aria-label="Snapping and fog">
      <button
        type="button"
        aria-pressed={snap.isOn}
        title="X. Holding Ctrl in a drag does the opposite."
        onClick={() => store.set({ snap: { ...snap, isOn: !snap.isOn } })}
      >
        Snap
      </button>
      <select
        aria-label="Snap step"
        value={snap[kind]}
        onChange={({ target }) => store.set({ snap: { ...snap, [kind]: Number(target.value) } })}
      >
        {[...new Set([...values, snap[kind]])].map((value) => (
          <option key={value} value={value}>
            {text(value)}
          </option>
        ))}
      </select>
      <button
        type="button"
        aria-pressed={!seesFar}
        title="Off, the view reaches beyond the game's fog."
        onClick={() => store.set({ seesFar: !seesFar })}
      >
        Fog
      </button>
    </fieldset>
  );
}

export function HistoryButtons(): ReactNode {
  const { session } = useEditor();
  const isPlaying = useEditorState((state) => state.isPlaying);
  const canUndo = useSessionValue(() => session.canUndo());
  const canRedo = useSessionValue(() => session.canRedo());
  return (
    <>
      <button type="button" title="Ctrl+Z" disabled={isPlaying || !canUndo} onClick={() => session.undo()}>
        Undo
      </button>
      <button type="button" title="Ctrl+Shift+Z" disabled={isPlaying || !canRedo} onClick={() => session.redo()}>
        Redo
      </button>
    </>
  );
}
