import type { PlayableWorld } from "@jgengine/core";
import type { SettingsOffer } from "@jgengine/react";
import type { PlayableGame } from "../defineGame.js";
import { pauseWorld } from "../session/pausableWorld.js";

/** What the settings menu shows for a game, and does to its world. */
export function settingsOfferOf({ game, hasScene, presentation }: PlayableGame, world?: PlayableWorld): SettingsOffer {
  const buses = [...presentation.audio.buses.keys()];
  const onOpen = world && presentation.pauseInSettings ? () => pauseWorld(world) : undefined;
  return { input: game.input, hasScene, buses: buses.length > 0 ? buses : undefined, onOpen };
}
