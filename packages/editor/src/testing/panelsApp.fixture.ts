// The panels without a viewport. `commits` counts how often React has drawn the hierarchy.
import { createEditorSession } from "@jgengine/core/scene";
import { createElement as h, Profiler, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createEditorStore } from "../editorStore.js";
import { EDITOR_STYLES } from "../editorStyles.js";
import { AssetBrowser } from "../panels/assets/AssetBrowser.js";
import { Hierarchy } from "../panels/hierarchy/Hierarchy.js";
import { LightWarning } from "../panels/LightWarning.js";
import { PANEL_STYLES } from "../panels/panelStyles.js";
import { SidePanels } from "../panels/SidePanels.js";
import { SaveControls } from "../saving/SaveControls.js";
import { SaveTrouble } from "../saving/SaveTrouble.js";
import { EditorContext } from "../useEditor.js";

const store = createEditorStore({ session: createEditorSession() });
Object.assign(window, { store, session: store.session, commits: 0 });
// No card comes into view, so no picture is drawn in software.
IntersectionObserver.prototype.observe = () => {};

const panels = h(
  "div",
  { className: "jge" },
  h("style", null, EDITOR_STYLES + PANEL_STYLES),
  h("header", { className: "jge-top" }, h(LightWarning), h(SaveControls), h(SaveTrouble)),
  h("aside", { className: "jge-left" }, h(Profiler, { id: "tree", onRender: () => window.commits++ }, h(Hierarchy))),
  h("aside", { className: "jge-right" }, h(SidePanels)),
  h("aside", { className: "jge-bottom" }, h(AssetBrowser)),
);
createRoot(document.getElementById("editor")).render(h(StrictMode, null, h(EditorContext, { value: store }, panels)));
