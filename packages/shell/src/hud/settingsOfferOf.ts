import type { SettingsOffer } from "@jgengine/react";
import type { PlayableGame } from "../defineGame.js";

/** What the settings menu shows for a game. */
export function settingsOfferOf({ game, hasScene, presentation }: PlayableGame): SettingsOffer {
  const buses = [...presentation.audio.buses.keys()];
  return { input: game.input, hasScene, buses: buses.length > 0 ? buses : undefined };
}
