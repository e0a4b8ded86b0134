import { useGame, useSettingsStore } from "@jgengine/react";
import { createContext, type ReactNode, useContext, useMemo, useSyncExternalStore } from "react";
import type { PlayableGame } from "../defineGame.js";
import type { MouseMode } from "./mouseLook.js";
import { type Controls, PlayerControls } from "./playerControls.js";

export const ControlsContext = createContext<PlayerControls | null>(null);

interface ControlsProviderProps {
  readonly playable: PlayableGame;
  readonly isSpectator: boolean;
  readonly children: ReactNode;
}

/** Gives the scene and the interface one set of controls, for as long as the world lasts. */
export function ControlsProvider({ playable, isSpectator, children }: ControlsProviderProps): ReactNode {
  const world = useGame();
  const settings = useSettingsStore();
  const controls = useMemo(
    () => new PlayerControls(playable, world, isSpectator, settings),
    [playable, world, isSpectator, settings],
  );
  return <ControlsContext value={controls}>{children}</ControlsContext>;
}

export function usePlayerControls(): PlayerControls {
  const controls = useContext(ControlsContext);
  if (!controls) throw new Error("The hooks of input need GameHost. Use them in GameUI or WorldOverlay.");
  return controls;
}

/**
 * The player's aim and held actions, in `GameUI` or `WorldOverlay`. It gives the same object at each render.
 * @capability Read the player's aim, or what they hold
 */
export function useControls(): Controls {
  return usePlayerControls();
}

/**
 * Who has the mouse. Show "click to play" or a menu while it is `"free"`, which under the orbit rig it always is.
 * @capability Show a menu while the mouse is free
 */
export function useMouseMode(): MouseMode {
  const { mouse } = usePlayerControls().devices;
  return useSyncExternalStore(mouse.changes.add, () => mouse.mode);
}
