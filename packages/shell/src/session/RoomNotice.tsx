import type { PlayableWorld } from "@jgengine/core";
import type { ConnectedWorld } from "@jgengine/ws";
import { type ReactNode, useSyncExternalStore } from "react";
import { RoomCode } from "./PeerLobby.js";

const NO_NEWS = (): (() => void) => () => {};

/** Shows a hosted room's join code, and whether it is waiting for players. */
export function RoomNotice({ world }: { readonly world: PlayableWorld & Partial<ConnectedWorld> }): ReactNode {
  const room = useSyncExternalStore(world.onRoom ?? NO_NEWS, () => world.room);
  if (!room) return null;
  const { joinCode, status, memberCount, minPlayersToStart } = room;
  return (
    <>
      {joinCode !== undefined && <RoomCode room={{ code: joinCode, isListed: status !== "closed" }} />}
      {status === "open" && minPlayersToStart > 1 && (
        <div className="jg-banner jg-waiting" role="status">
          Waiting for players: {memberCount} of {minPlayersToStart}
        </div>
      )}
    </>
  );
}
