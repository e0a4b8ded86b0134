import { createWorldGameHost as createOn, type WorldGameHost, type WorldGameHostOptions } from "@jgengine/core/host";
import { realPlatform } from "./platform.js";

export type { SessionRequest, WorldGameHost, WorldGameHostOptions } from "@jgengine/core/host";

/** Makes a host. Its worlds stand still until `start` or `tick` is called. */
export function createWorldGameHost(options: WorldGameHostOptions): WorldGameHost {
  return createOn(realPlatform, options);
}
