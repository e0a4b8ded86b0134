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
  return defineGame({ ...playable.config, ...game, scene });
}
