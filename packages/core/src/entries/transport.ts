export type { GameRuntimeTransport } from "../host/client/createWsBackend.js";
export type { FeedUnsubscribe, GameRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export type {
  GameRuntimePlayerView,
  GameRuntimeServerView,
  JoinServerResult,
  MultiplayerRole,
  ResumeTicket,
  WorldSyncFrame,
} from "../host/protocol/protocol.js";
export type { PresencePoseRow, PresenceSync } from "../host/social/presence/playerPose.js";
