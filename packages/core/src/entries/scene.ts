export type {
  ResolvedSceneObject,
  SceneKindResolveContext,
  SceneKindResolver,
  SceneKindResult,
} from "../game/authored/authoredTypes.js";
export * from "../game/authored/cityInVolume.js";
export * from "../game/authored/collectAuthoredTriggers.js";
export * from "../game/authored/defineScene.js";
export * from "../game/authored/environmentContentFromDocument.js";
export { findSceneTypos } from "../game/authored/findSceneTypos.js";
export * from "../game/authored/grounded.js";
export { createEditorSession } from "../game/scene/createEditorSession.js";
export type { EditorCommand, ScenePatch } from "../game/scene/editorCommand.js";
export * from "../game/scene/editorDocument.js";
export {
  createEmptyEditorDocument,
  type ParsedEditorDocument,
  parseEditorDocument,
} from "../game/scene/parseEditorDocument.js";
export type {
  SceneEntry,
  SceneItem,
  SceneItemBase,
  SceneItemSection,
  SceneItems,
  SceneKindObject,
  SceneLight,
  SceneMarker,
  SceneMeta,
  ScenePath,
  ScenePlacement,
  SceneVolume,
} from "../game/scene/sceneItems.js";
export * from "../game/scene/sculptedGround.js";
export type * from "../game/scene/sessionTypes.js";
export { writeEditorDocument } from "../game/scene/writeEditorDocument.js";
