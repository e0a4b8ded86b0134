export * from "./editorStore.js";
export * from "./GameEditor.js";
export * from "./SceneEditor.js";
