import { checkFlag, checkOptions } from "@jgengine/core/internal";
import { GameProvider, SettingsProvider } from "@jgengine/react";
import { type ReactNode, useEffect, useMemo } from "react";
import { WorldAudio } from "./audio/WorldAudio.js";
import type { PlayableGame } from "./defineGame.js";
import { HOST_STYLES } from "./hostStyles.js";
import { settingsOfferOf } from "./hud/settingsOfferOf.js";
import { WorldWithoutScene } from "./hud/WorldWithoutScene.js";
import { TouchControls } from "./input/TouchControls.js";
import { ControlsProvider } from "./input/useControls.js";
import { AssetCatalogContext } from "./models/assetCatalogContext.js";
import { WorldCanvas } from "./render/WorldCanvas.js";
import { FailureBoundary } from "./session/FailureBoundary.js";
import { idleWorld } from "./session/idleWorld.js";
import { Notice } from "./session/Notice.js";
import { RoomCode } from "./session/PeerLobby.js";
import { RoomNotice } from "./session/RoomNotice.js";
import { SessionNotice } from "./session/SessionNotice.js";
import { useSession } from "./session/useSession.js";
import { PLAY_OPTIONS, type PlayOptions } from "./session/worldTarget.js";

/** What to play, where, and as whom. A change to any of these but `hidden` leaves the world and joins again. */
export interface GameHostProps extends PlayOptions {
  /** From the shell's `defineGame`. Keep it in a constant. */
  readonly playable: PlayableGame;
  /** Stays in the world, but shows nothing, makes no sound and takes no input. A solo world stands still. */
  readonly hidden?: boolean;
}

/**
 * Plays a game, solo or as its `multiplayer` says. It fills its parent, which must have a height.
 * @capability Play a game in a page, solo or hosted
 */
export function GameHost(props: GameHostProps): ReactNode {
  checkOptions("GameHost", props, ["playable", "hidden", ...PLAY_OPTIONS]);
  const { playable, hidden, ...target } = props;
  if (!playable?.presentation) throw new TypeError("GameHost's playable must come from the shell's defineGame.");
  const session = useSession({ game: playable.game, ...target });
  const { world, status } = session.state;
  const offer = useMemo(() => settingsOfferOf(playable, world), [playable, world]);
  const { GameUI } = playable.presentation;
  const isHidden = checkFlag("GameHost's hidden", hidden);
  useEffect(() => (isHidden && world ? idleWorld(world) : undefined), [isHidden, world]);
  if (isHidden) return null;
  return (
    <div className="jg-host" data-status={status}>
      <style>{HOST_STYLES}</style>
      {world && (
        <FailureBoundary renderFailure={(message) => <Failure message={message} onRetry={session.retry} />}>
          <GameProvider world={world}>
            <SettingsProvider game={playable.game.name} offer={offer}>
              <WorldAudio audio={playable.presentation.audio} />
              <ControlsProvider playable={playable} isSpectator={target.role === "spectator"}>
                <AssetCatalogContext value={playable.game.assets}>
                  {playable.hasScene ? <WorldCanvas playable={playable} /> : <WorldWithoutScene />}
                </AssetCatalogContext>
                {playable.hasScene && <TouchControls />}
                <div className="jg-ui" inert={status === "closed"}>
                  {GameUI && <GameUI />}
                </div>
              </ControlsProvider>
            </SettingsProvider>
          </GameProvider>
        </FailureBoundary>
      )}
      {session.room && world && status !== "closed" && <RoomCode room={session.room} />}
      {world && status === "connected" && <RoomNotice world={world} />}
      <SessionNotice session={session} />
    </div>
  );
}

function Failure({ message, onRetry }: { readonly message: string; readonly onRetry: () => void }): ReactNode {
  return (
    <Notice title="The game could not be shown" text={message}>
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </Notice>
  );
}
