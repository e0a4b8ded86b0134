import type { SettingsOffer } from "@jgengine/react";
import type { PlayableGame } from "../defineGame.js";

/** What the settings menu shows for a game. */
export function settingsOfferOf({ game, hasScene }: PlayableGame): SettingsOffer {
  return { input: game.input, hasScene };
}
