import type { ActionCodesMap } from "@jgengine/core";
import type { SettingsStore } from "@jgengine/core/settings";
import { type Context, createContext } from "react";

/** What a game has to be set. `GameHost` gives it from the game's definition, and the menu shows nothing else. */
export interface SettingsOffer {
  /** The game's own bindings. */
  readonly input?: ActionCodesMap;
  /** Its audio buses. Without a list there is no audio page, and with an empty one only the master volume. */
  readonly buses?: readonly string[];
  /** Whether it draws a scene, and so has a quality and a camera. */
  readonly hasScene?: boolean;
  /** Called as the menu, or the moving of panels, opens. What it gives is called as it closes. */
  readonly onOpen?: () => () => void;
}

export const SettingsContext: Context<SettingsStore | null> = createContext<SettingsStore | null>(null);
export const OfferContext: Context<SettingsOffer> = createContext<SettingsOffer>({});
