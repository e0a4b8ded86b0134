import type { GameCommandMap } from "@jgengine/core";
import {
  connectPresence as connectOn,
  type JoinOutcome,
  type ConnectPresenceOptions as PortableOptions,
  type PresenceWorld,
} from "@jgengine/core/host";
import { CONNECT_OPTIONS, checkOptions } from "@jgengine/core/internal";
import { type SocketOptions, socketPlatform } from "../socket/socketPlatform.js";

export type { PresenceWorld } from "@jgengine/core/host";

/** The game to run, the room in which to be seen, and how to reach it. */
export type ConnectPresenceOptions<TCommands extends GameCommandMap = GameCommandMap> = PortableOptions<TCommands> &
  SocketOptions;

/**
 * Joins a room of a presence-only game, and then runs the game in this process. Each `advance` steps it and tells the
 * room where the player's body is. `socialOf` gives the room's chat and the rest.
 * @capability Play a presence-only game with a renderer of my own
 */
export async function connectPresence<TCommands extends GameCommandMap>(
  options: ConnectPresenceOptions<TCommands>,
): Promise<JoinOutcome<{ world: PresenceWorld<TCommands> }>> {
  const known = CONNECT_OPTIONS.filter((name) => name !== "role" && name !== "predict");
  checkOptions("connectPresence", options, [...known, "webSocketFactory"]);
  return connectOn(socketPlatform(options), options);
}
