export {
  canJoinPrivateServer,
  isListablePublicly,
  JG_MAX_MEMBERS_PER_SERVER,
  type MatchmakingMode,
  validateSlotsPerServer,
} from "@jgengine/core/runtime/hostPolicy";
export type { JgAuthMode } from "./identity.js";
export { type JgCronSpec, jgengineCronSpecs } from "./jgengineCronSpecs.js";
export { createGameServerFunctions, type GameServerFunctions } from "./rooms/createGameServerFunctions.js";
export { DEFAULT_MAX_SERVERS_PER_TICK, type GameServerOptions, JG_RUNTIME_TICK_MS } from "./rooms/roomHost.js";
export { type JoinServerOutcome, MAX_CHUNKS_PER_QUERY, type RunCommandOutcome } from "./rooms/roomWire.js";
export type { LoadSnapshotScope, RunCommandArgs } from "./rooms/runCommand.js";
export type { GameServerHelpers, LoadedServerSnapshot } from "./rooms/serverHelpers.js";
export { loadServerSnapshot, persistServerSnapshot, REVISION_CONFLICT_REASON } from "./rooms/serverSnapshot.js";
export type { ServerDoc } from "./rooms/worldDocs.js";
export { createSaveFunctions, type SaveFunctionsOptions } from "./saves/createSaveFunctions.js";
export { recentChatMessages, sendChatMessage } from "./social/chat/chatMessages.js";
export { type ChatFunctionsOptions, createChatFunctions } from "./social/chat/createChatFunctions.js";
export { createClientErrorFunctions } from "./social/createClientErrorFunctions.js";
export { createLeaderboardFunctions } from "./social/leaderboards/createLeaderboardFunctions.js";
export { applyLeaderboardIncrements } from "./social/leaderboards/scores.js";
export { createPresenceFunctions } from "./social/presence/createPresenceFunctions.js";
export { forEachOnlinePlayer, type OnlinePlayer } from "./social/presence/forEachOnlinePlayer.js";
export type { PresenceListRow, PresenceSyncResult } from "./social/presence/presenceRows.js";
export { DEFAULT_CONVEX_POSE_RULES } from "./social/presence/presenceRules.js";
export { rateLimit } from "./social/rateLimit.js";
export { escapeText, unescapeText } from "./storage/escapeText.js";
export { type JGDataModel, type JGMutationCtx, type JGQueryCtx, jgengineTables } from "./tables/jgengineTables.js";
