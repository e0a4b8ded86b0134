export type { Outcome, Refusal } from "../base/result.js";
export type { Scheduler } from "../base/scheduler.js";
export { type ConnectedWorld, type ConnectWorldOptions, connectWorld } from "../host/client/connectWorld.js";
export type { BackendOptions } from "../host/client/createWsBackend.js";
export {
  createWsBackend,
  type GameRuntimeTransport,
  type WsBackend,
} from "../host/client/createWsBackend.js";
export type { LinkOptions } from "../host/client/hostLink.js";
export type { MembershipState } from "../host/client/joinedWorlds.js";
export type { JoinOutcome, JoinRefusalReason } from "../host/client/joinOutcome.js";
export type { NetStats } from "../host/client/liveMirror.js";
export type { FeedUnsubscribe, GameRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export { createGameHost, type GameHost, type GameHostOptions } from "../host/createGameHost.js";
export {
  createWorldGameHost,
  type SessionRequest,
  type WorldGameHost,
  type WorldGameHostOptions,
} from "../host/createWorldGameHost.js";
export type { RewoundPosition } from "../host/hostedWorld.js";
export type { HostCensus, HostObserver, WorldCensus, WorldEvent } from "../host/hostObserver.js";
export type { HostRefusal } from "../host/hostRefusal.js";
export { DEFAULT_GRACE_MS, type HostPolicy } from "../host/hostSettings.js";
export type { DrainOptions, Host } from "../host/hostTypes.js";
export { OP_LEDGER_LIMIT } from "../host/operationLedger.js";
export type { ClientPlatform, Platform } from "../host/platform.js";
export { DEFAULT_MAX_PAYLOAD_BYTES } from "../host/protocol/messageLimits.js";
export type * from "../host/protocol/pipe.js";
export type * from "../host/protocol/protocol.js";
export type * from "../host/protocol/signalProtocol.js";
export type { CommandRateLimit } from "../host/rateWindow.js";
export type { WorldAddress } from "../host/roomKeeper.js";
export type { MatchFilter, ServerListing, SessionListing } from "../host/rooms/listings.js";
export type { RoomView } from "../host/rooms/roomEntry.js";
export { createHostRouter } from "../host/router/createHostRouter.js";
export {
  type Authentication,
  type CommandAuthorize,
  type CommandLimits,
  type CommandValidate,
  DEFAULT_COMMAND_LIMITS,
  type HostCommandOp,
  type HostRouter,
  type HostRouterAuthenticate,
  type HostRouterConnection,
  type HostRouterOptions,
  type HostRouterTransport,
} from "../host/router/routerTypes.js";
export type { HostChangeEvent } from "../host/runtime/commandWorld.js";
export type { MemberAddress } from "../host/runtime/memberRecall.js";
export type { CommandRequest, Seat, SeatRequest } from "../host/seat.js";
export type { SocialClient } from "../host/social/client/socialClient.js";
export { socialOf } from "../host/social/client/socialOf.js";
export { DEFAULT_POSE_RULES } from "../host/social/presence/clampPose.js";
export {
  type ConnectPresenceOptions,
  connectPresence,
  type PresenceWorld,
} from "../host/social/presence/connectPresence.js";
export type { VoiceSignal, WsVoiceParticipant } from "../host/social/socialProtocol.js";
export type { FrameSink } from "../net/watcher.js";
export type { SessionAttributes } from "../persist/records/hostRecords.js";
export { memoryPersistence } from "../persist/records/memoryPersistence.js";
