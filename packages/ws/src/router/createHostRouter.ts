import { createHostRouter as createOn, type HostRouter, type HostRouterOptions } from "@jgengine/core/host";
import { realPlatform } from "../platform.js";

/** Makes a router. A message that is malformed, too large, too deep or too frequent closes only its own connection. */
export function createHostRouter(options: HostRouterOptions): HostRouter {
  return createOn(realPlatform, options);
}
