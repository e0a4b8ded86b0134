export { DEFAULT_GRACE_MS } from "@jgengine/core/host";
export { DEFAULT_MAX_PAYLOAD_BYTES } from "../decodeClientMessage.js";
export { createHostRouter } from "../router/createHostRouter.js";
export { loopbackPipe } from "../router/loopbackPipe.js";
export {
  type Authentication,
  type CommandLimits,
  DEFAULT_COMMAND_LIMITS,
  type HostRouter,
  type HostRouterAuthenticate,
  type HostRouterConnection,
  type HostRouterOptions,
  type HostRouterTransport,
} from "../router/routerTypes.js";
