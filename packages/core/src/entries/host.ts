export {
  checkChoice,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  checkWhole,
} from "../base/checkOptions.js";
export { createConsoleReporter, createSparseReporter, messageOf } from "../base/errors.js";
export { platformScheduler } from "../base/platformDefaults.js";
export { isRefusal, type Outcome, type Refusal, refuse } from "../base/result.js";
export { MAX_DELAY_MS, type Scheduler } from "../base/scheduler.js";
export { exactJson } from "../codec/exactJson.js";
export { findNonPlain, getOwn, isPlainObject, setOwn } from "../codec/plainValue.js";
export { utf8Length } from "../codec/utf8Length.js";
export { UNLIMITED_SLOTS } from "../game/roomCapacity.js";
export {
  CONNECT_OPTIONS,
  type ConnectedWorld,
  type ConnectWorldOptions,
  connectWorld,
} from "../host/client/connectWorld.js";
export type { BackendOptions } from "../host/client/createWsBackend.js";
export {
  createWsBackend,
  type GameRuntimeTransport,
  type WsBackend,
} from "../host/client/createWsBackend.js";
export { LINK_OPTIONS, type LinkOptions } from "../host/client/hostLink.js";
export type { MembershipState } from "../host/client/joinedWorlds.js";
export type { JoinOutcome, JoinRefusalReason } from "../host/client/joinOutcome.js";
export { joinRefused } from "../host/client/joinOutcome.js";
export type { NetStats } from "../host/client/liveMirror.js";
export type { FeedUnsubscribe, GameRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export { createRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export { createGameHost, type GameHost, type GameHostOptions, indexRuntimes } from "../host/createGameHost.js";
export {
  DEFAULT_GRACE_MS,
  DEFAULT_STORE_TIMEOUT_MS,
  type DrainOptions,
  HOST_POLICY_KEYS,
  type Host,
  type HostPolicy,
  type MemberAddress,
} from "../host/createHost.js";
export {
  createWorldGameHost,
  type SessionRequest,
  type WorldGameHost,
  type WorldGameHostOptions,
} from "../host/createWorldGameHost.js";
export type { RewoundPosition } from "../host/hostedWorld.js";
export type { HostCensus, HostObserver, WorldCensus, WorldEvent } from "../host/hostObserver.js";
export type { HostRefusal } from "../host/hostRefusal.js";
export { requireOk, UNKNOWN_CODE } from "../host/hostRefusal.js";
export { createMirroredWorld, type MirroredWorld } from "../host/mirroredWorld.js";
export { formatOperationId, OP_LEDGER_LIMIT, OperationLedger, parseOperationId } from "../host/operationLedger.js";
export type { ClientPlatform, Platform } from "../host/platform.js";
export { DEFAULT_MAX_PAYLOAD_BYTES, MAX_ID_LENGTH } from "../host/protocol/decodeClientMessage.js";
export * from "../host/protocol/pipe.js";
export type * from "../host/protocol/protocol.js";
export type * from "../host/protocol/signalProtocol.js";
export { type CommandRateLimit, checkRateLimit, RateWindow } from "../host/rateWindow.js";
export type { WorldAddress } from "../host/roomKeeper.js";
export { Doorman, NO_SUCH_ROOM } from "../host/rooms/doorman.js";
export { isSameJoinCode, normalizeJoinCode } from "../host/rooms/joinCode.js";
export type { MatchFilter, ServerListing, SessionListing } from "../host/rooms/listings.js";
export type { RoomView } from "../host/rooms/roomEntry.js";
export { isWaiting, type RoomCharter } from "../host/rooms/roomEntry.js";
export { faultOfAttributes, faultOfFilter } from "../host/rooms/roomFields.js";
export { checkRoomPolicy, type RoomRules, resolveRoomRules, roomsOf } from "../host/rooms/roomRules.js";
export { NO_MORE_ROOMS } from "../host/rooms/roomSurvey.js";
export { createHostRouter, ROUTER_OPTIONS } from "../host/router/createHostRouter.js";
export { identify } from "../host/router/identify.js";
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
export { planCommand } from "../host/runtime/commandRunner.js";
export type { HostChangeEvent } from "../host/runtime/commandWorld.js";
export type { CommandRequest, Seat, SeatRequest } from "../host/seat.js";
export {
  type ChatRules,
  checkChannelId,
  checkChatBody,
  GLOBAL_CHANNEL,
  MAX_BODY_LENGTH,
  resolveChatRules,
} from "../host/social/chat/chatPolicy.js";
export type { SocialClient } from "../host/social/client/socialClient.js";
export { socialOf } from "../host/social/client/socialOf.js";
export { checkFeedEntry } from "../host/social/feeds/feedPolicy.js";
export { clampPose, DEFAULT_POSE_RULES, resolvePoseRules } from "../host/social/presence/clampPose.js";
export {
  type ConnectPresenceOptions,
  connectPresence,
  type PresenceWorld,
} from "../host/social/presence/connectPresence.js";
export { connectSessionPresence } from "../host/social/presence/connectSessionPresence.js";
export { copyPose, findPoseFault } from "../host/social/presence/playerPose.js";
export { refusalError } from "../host/social/refusalError.js";
export type { VoiceSignal, WsVoiceParticipant } from "../host/social/socialProtocol.js";
export { connectStatelessWorld, type StatelessClientWorld } from "../host/stateless/connectStatelessWorld.js";
export { type ChunkArea, findViewArea, seatRefusal } from "../host/stateless/seats.js";
export type * from "../host/stateless/statelessTypes.js";
export { type StatelessWorld, withStatelessWorld } from "../host/stateless/statelessWorld.js";
export type { PageChange, WorldPage } from "../host/stateless/worldPages.js";
export { checkInputFrame, readInputFrame } from "../input/inputFrame.js";
export { type FrameSink, MAX_BACKLOG_BYTES } from "../net/watcher.js";
export { checkIncrements } from "../persist/records/checkWrites.js";
export type { SessionAttributes } from "../persist/records/hostRecords.js";
export { journalledPersistence } from "../persist/records/journalledPersistence.js";
export { memoryPersistence } from "../persist/records/memoryPersistence.js";
export { persistenceOver } from "../persist/records/persistenceOver.js";
export { recordRules } from "../persist/records/recordRules.js";
export type { HeldProfile, RecordStore, ScoreChange, WorldWrite } from "../persist/records/recordStore.js";
export { saves } from "../persist/saveConfig.js";
export { copyInput } from "../sim/copyInput.js";
