export * from "./editorStore.js";
export * from "./SceneEditor.js";
