import { createGameHost as createOn, type GameHost, type GameHostOptions } from "@jgengine/core/host";
import { realPlatform } from "./platform.js";

export type { GameHost, GameHostOptions, HostChangeEvent } from "@jgengine/core/host";

/**
 * Makes a host of command worlds. They take commands at once, and tick after `start`.
 * @capability Host command worlds behind a router or server of my choice
 */
export function createGameHost(options: GameHostOptions): GameHost {
  return createOn(realPlatform, options);
}
