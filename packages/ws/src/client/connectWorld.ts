import type { GameCommandMap } from "@jgengine/core";
import {
  type ConnectedWorld,
  connectWorld as connectOn,
  type JoinOutcome,
  type ConnectWorldOptions as PortableOptions,
} from "@jgengine/core/host";
import { CONNECT_OPTIONS, checkOptions } from "@jgengine/core/internal";
import { type SocketOptions, socketPlatform } from "../socket/socketPlatform.js";

/** The world to join, and how to reach it. */
export interface ConnectWorldOptions<TCommands extends GameCommandMap = GameCommandMap>
  extends PortableOptions<TCommands>,
    SocketOptions {}

/**
 * Joins a hosted world, and resolves once its mirror holds the first baseline. If no host lets it in, it resolves
 * with the reason, such as `unreachable`, `unauthorized` or `reload-required`. After that it reconnects by itself, to
 * whichever host has the world. It runs its own timer until `advance` is first called.
 * @capability Join from a bot, a test or a renderer of my own
 */
export async function connectWorld<TCommands extends GameCommandMap>(
  options: ConnectWorldOptions<TCommands>,
): Promise<JoinOutcome<{ world: ConnectedWorld<TCommands> }>> {
  checkOptions("connectWorld", options, [...CONNECT_OPTIONS, "webSocketFactory"]);
  return connectOn(socketPlatform(options), options);
}
