export {
  type Authentication,
  type CommandAuthorize,
  type CommandLimits,
  type CommandRateLimit,
  type CommandValidate,
  DEFAULT_COMMAND_LIMITS,
  DEFAULT_GRACE_MS,
  DEFAULT_MAX_PAYLOAD_BYTES,
  DEFAULT_POSE_RULES,
  type HostCommandOp,
  type HostRouter,
  type HostRouterAuthenticate,
  type HostRouterConnection,
  type HostRouterOptions,
  type HostRouterTransport,
  type RewoundPosition,
} from "@jgengine/core/host";
export { createHostRouter } from "../router/createHostRouter.js";
export { loopbackPipe } from "../router/loopbackPipe.js";
