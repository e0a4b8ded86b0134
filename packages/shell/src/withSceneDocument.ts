import type { GameCommandMap } from "@jgengine/core";
import { defineScene, type EditorDocument } from "@jgengine/core/scene";
import { defineGame, type PlayableGame } from "./defineGame.js";

/** The same game over another scene document, or over its first one. The editor plays unsaved work with it. */
export function withSceneDocument<TCommands extends GameCommandMap>(
  playable: PlayableGame<TCommands>,
  document: EditorDocument,
): PlayableGame<TCommands> {
  const { game } = playable;
  const scene = game.scene?.withDocument(document) ?? defineScene(document);
  const next = defineGame({ ...playable.config, ...game, scene });
  // The rest stays, with whatever a tool has added to it.
  const { environment, lights, ground, scatterModels } = next.presentation;
  return { ...next, presentation: { ...playable.presentation, environment, lights, ground, scatterModels } };
}
