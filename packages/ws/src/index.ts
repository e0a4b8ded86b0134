export type {
  ConnectedWorld,
  GameRuntimePlayerView,
  GameRuntimeServerView,
  HelloResult,
  JoinOutcome,
  JoinRefusalReason,
  JoinServerResult,
  MatchFilter,
  MultiplayerRole,
  NetStats,
  PipeData,
  ResumeTicket,
  RoomView,
  ServerListing,
  SessionAttributes,
  SessionListing,
  TransportPipe,
  TransportPipeFactory,
  TransportPipeHandlers,
  WorldSyncFrame,
} from "@jgengine/core/host";
export { type SocialClient, socialOf } from "@jgengine/core/host";
export type {
  ChatMessage as WsChatMessage,
  PlayerPose as WsPose,
  PresencePoseRow as WsPresenceRow,
  WsAppearance,
  WsVoiceSync,
} from "@jgengine/core/multiplayer";
export * from "./client/connectPresence.js";
export { type ConnectWorldOptions, connectWorld } from "./client/connectWorld.js";
export * from "./client/createWsBackend.js";
export * from "./createGameHost.js";
export * from "./createWorldGameHost.js";
export * from "./entries/hostRouter.js";
export type * from "./entries/protocol.js";
export * from "./reads/createReadsHandler.js";
export * from "./resolveHostUrl.js";
export * from "./socket/socketIoPipe.js";
export { webSocketPipe } from "./socket/webSocketPipe.js";
export * from "./voice/joinVoice.js";
