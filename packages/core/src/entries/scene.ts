export type {
  ResolvedSceneObject,
  SceneKindResolveContext,
  SceneKindResolver,
  SceneKindResult,
} from "../game/authored/authoredTypes.js";
export * from "../game/authored/collectAuthoredTriggers.js";
export * from "../game/authored/defineScene.js";
export * from "../game/authored/environmentContentFromDocument.js";
export * from "../game/authored/grounded.js";
export { createEditorSession } from "../world/scene/createEditorSession.js";
export type { EditorCommand, ScenePatch } from "../world/scene/editorCommand.js";
export * from "../world/scene/editorDocument.js";
export {
  emptyEditorDocument,
  MAX_SCENE_LENGTH,
  type ParsedEditorDocument,
  parseEditorDocument,
} from "../world/scene/parseEditorDocument.js";
export { type JsonLines, readJsonLines } from "../world/scene/readJsonLines.js";
export * from "../world/scene/sceneItems.js";
export * from "../world/scene/sculptedGround.js";
export type * from "../world/scene/sessionTypes.js";
export { sceneItemPosition } from "../world/scene/transformItem.js";
export { writeEditorDocument } from "../world/scene/writeEditorDocument.js";
