import { checkOptions } from "@jgengine/core/host";
import { GameProvider } from "@jgengine/react";
import type { MultiplayerRole, TransportPipeFactory } from "@jgengine/ws";
import type { ReactNode } from "react";
import type { PlayableGame } from "./defineGame.js";
import { HOST_STYLES } from "./hostStyles.js";
import { ControlsProvider } from "./input/useControls.js";
import { WorldCanvas } from "./render/WorldCanvas.js";
import { FailureBoundary } from "./session/FailureBoundary.js";
import { SessionNotice } from "./session/SessionNotice.js";
import { useSession } from "./session/useSession.js";

/** What to play, where, and as whom. A change to any of these leaves the world and joins again. */
export interface GameHostProps {
  /** From the shell's `defineGame`. Keep it in a constant. */
  readonly playable: PlayableGame;
  /**
   * The server's `ws:` or `wss:` address, or those of several hosts that share a store. Without it or `pipe` the game runs
   * in the page, and is saved only with `persist`.
   */
  readonly wsUrl?: string | readonly string[];
  /** Who the player claims to be. Where the server issues guests, it only picks one of this browser's guests. */
  readonly userId?: string;
  /** The player's credential for `wsUrl`. Without it, the token that the server issues is kept in `localStorage`. */
  readonly token?: string;
  /**
   * Carries the connection in place of a plain WebSocket, as for simulated latency. Keep it in a constant. A `wsUrl`
   * beside it is not dialled, and names the host whose guest token is kept; without one, no token is kept.
   */
  readonly pipe?: TransportPipeFactory;
  /** With false, the player's body waits for the host before it moves. Defaults to true. */
  readonly predict?: boolean;
  /**
   * A `"spectator"` has no body, and moves the camera with the default walking keys. The server must allow them.
   * @capability Watch a world from a page
   */
  readonly role?: MultiplayerRole;
}

/**
 * Plays a game, solo or hosted. It fills its parent, which must have a height.
 * @capability Play a game in a page, solo or hosted
 */
export function GameHost(props: GameHostProps): ReactNode {
  checkOptions("GameHost", props, ["playable", "wsUrl", "userId", "token", "pipe", "predict", "role"]);
  const { playable, ...target } = props;
  if (!playable?.presentation) throw new TypeError("GameHost's playable must come from the shell's defineGame.");
  const session = useSession({ game: playable.game, ...target });
  const { world, status } = session.state;
  const { GameUI } = playable.presentation;
  return (
    <div className="jg-host" data-status={status}>
      <style>{HOST_STYLES}</style>
      {world && (
        <FailureBoundary onRetry={session.retry}>
          <GameProvider world={world}>
            <ControlsProvider playable={playable} isSpectator={target.role === "spectator"}>
              <WorldCanvas playable={playable} />
              <div className="jg-ui" inert={status === "closed"}>
                {GameUI && <GameUI />}
              </div>
            </ControlsProvider>
          </GameProvider>
        </FailureBoundary>
      )}
      <SessionNotice session={session} />
    </div>
  );
}
