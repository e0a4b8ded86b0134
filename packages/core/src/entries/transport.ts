export type { GameRuntimeTransport } from "../host/client/createWsBackend.js";
export type {
  GameBackend,
  JoinServerOutcome,
  LiveGameBackend,
  MultiplayerSession,
  RunCommandArgs,
  SessionWorldOptions,
  TransportRunCommandResult,
} from "../host/client/gameBackend.js";
export type { FeedUnsubscribe, GameRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export type {
  GameRuntimePlayerView,
  GameRuntimeServerView,
  JoinServerResult,
  MultiplayerRole,
  ResumeTicket,
  WorldSyncFrame,
} from "../host/protocol/protocol.js";
export type { GameRuntimeFeedView } from "../host/social/feeds/feedPolicy.js";
export type { PresencePoseRow, PresenceSync } from "../host/social/presence/playerPose.js";
