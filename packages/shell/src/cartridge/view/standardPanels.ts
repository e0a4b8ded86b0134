import type { CartridgePanels } from "../configTypes.js";
import { AbilityBar, Countdown, Score, Timer, Vital, Xp } from "./hudParts.js";
import { Draft, ResultScreen, StartScreen } from "./screens.js";

/** The components that a cartridge draws with, but for those in its `panels`. Wrap one to add to it. */
export const standardCartridgePanels: CartridgePanels = {
  Vital,
  Xp,
  Timer,
  Score,
  AbilityBar,
  Countdown,
  Draft,
  StartScreen,
  WinScreen: ResultScreen,
  LoseScreen: ResultScreen,
};
