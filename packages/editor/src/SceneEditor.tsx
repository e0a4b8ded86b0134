import type { ReactNode } from "react";
import { EditorLayout } from "./EditorLayout.js";
import type { EditorStore } from "./editorStore.js";
import { AssetBrowser } from "./panels/assets/AssetBrowser.js";
import { Hierarchy } from "./panels/hierarchy/Hierarchy.js";
import { LightWarning } from "./panels/LightWarning.js";
import { PANEL_STYLES } from "./panels/panelStyles.js";
import { SidePanels } from "./panels/SidePanels.js";
import { SaveControls } from "./saving/SaveControls.js";
import { SaveTrouble } from "./saving/SaveTrouble.js";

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
  const top = (
    <>
      <style>{PANEL_STYLES}</style>
      {close}
      <LightWarning />
      <SaveControls />
      <SaveTrouble />
    </>
  );
  return <EditorLayout store={store} top={top} left={<Hierarchy />} right={<SidePanels />} bottom={<AssetBrowser />} />;
}
