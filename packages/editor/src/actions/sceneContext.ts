import { createHeadlessRunner, defineGame, type GameContext, type GameDefinition } from "@jgengine/core";
import { defineScene, type EditorDocument } from "@jgengine/core/scene";

/** A new world of a game, with this document as its scene. It touches no save. Without a game it has only the scene. */
export function sceneContext(
  document: EditorDocument,
  game?: GameDefinition,
): { ctx: GameContext; game: GameDefinition } {
  const scene = game?.scene?.withDocument(document) ?? defineScene(document);
  const definition = defineGame({ name: "scene", ...game, scene, persist: false });
  return { ctx: createHeadlessRunner({ definition }).ctx, game: definition };
}
