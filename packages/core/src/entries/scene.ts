export type { EditorCommand, ScenePatch } from "../world/scene/editorCommand.js";
export * from "../world/scene/editorDocument.js";
export * from "../world/scene/sceneItems.js";
export * from "../world/scene/sculptedGround.js";
export type * from "../world/scene/sessionTypes.js";
