import { createSimulatedLink } from "@jgengine/core/testing";
import type { GameHostProps } from "@jgengine/shell";
import { webSocketPipe } from "@jgengine/ws";

const query = new URLSearchParams(location.search);
const wsUrl = new URL("ws", location.href).href.replace(/^http/, "ws");
const isSolo = query.has("solo");

export const isSpectator = !isSolo && query.has("watch");

/** Stands in front of the real socket, and delays what goes through it. */
export const link = createSimulatedLink();

/** What the player has chosen in the network panel. The gun reads it at each shot. */
export const netChoices = { rewind: true };

/** `?solo` plays without a server, `?watch` spectates, and `?player=2` is another guest of the same browser. */
export const connection: Omit<GameHostProps, "playable"> = isSolo
  ? {}
  : {
      wsUrl,
      pipe: link.wrap(webSocketPipe(wsUrl)),
      userId: isSpectator ? "watcher" : query.get("player") || undefined,
      role: isSpectator ? "spectator" : "player",
    };
