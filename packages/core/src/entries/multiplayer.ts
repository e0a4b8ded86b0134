export {
  type BrowseOptions,
  browseSessions,
  findByJoinCode,
  type MatchFilter,
  type SessionListing,
} from "../host/rooms/listings.js";
export type {
  ChatMessage,
  ChatOptions,
  ChatRefusalReason,
  ChatSendOutcome,
  ChatSync,
  ChatTransport,
} from "../host/social/chat/chatPolicy.js";
export type { LeaderboardReads, SocialClient, WsChatSync, WsVoiceSync } from "../host/social/client/socialClient.js";
export { createFeedWriteGate, type FeedWriteGate, type GameRuntimeFeedView } from "../host/social/feeds/feedPolicy.js";
export type { PoseSyncRules } from "../host/social/presence/clampPose.js";
export {
  createPresenceInterpolator,
  type PresenceInterpolator,
} from "../host/social/presence/createPresenceInterpolator.js";
export type { PlayerPose, PresencePoseRow, PresenceSync, WsAppearance } from "../host/social/presence/playerPose.js";
export { createPoseSyncGate, type PoseSyncGate, type PoseSyncTuning } from "../host/social/presence/poseSyncGate.js";
export { createPushToTalk, type PushToTalk, type PushToTalkMode } from "../host/social/voice/createPushToTalk.js";
export {
  createLocalVoiceTransport,
  type VoiceParticipant,
  type VoiceTransport,
} from "../host/social/voice/voiceContract.js";
export { fromRuntimeObjectRow, toRuntimeObjectRow } from "../persist/records/objectRows.js";
