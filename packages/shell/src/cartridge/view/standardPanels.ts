import type { CartridgePanels } from "../configTypes.js";
import { AbilityBar, Countdown, Score, Timer, Vital, Xp } from "./hudParts.js";
import { Draft, ResultScreen, StartScreen } from "./screens.js";

export const standardPanels: CartridgePanels = {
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
