export { type ConvexGameClient, type ConvexGameTransportConfig, watchConvexQuery } from "./client/convexGameClient.js";
export * from "./hostedServer.js";
export {
  type ConvexSaveBackendOptions,
  type ConvexSaveFunctions,
  createConvexSaveBackend,
  defaultConvexSaveFunctions,
} from "./saves/createConvexSaveBackend.js";
export * from "./server.js";
export { createConvexChatSync } from "./social/chat/createConvexChatSync.js";
export { type ConvexChatFunctions, createConvexChatTransport } from "./social/chat/createConvexChatTransport.js";
export {
  type ConvexLeaderboardReads,
  createConvexLeaderboardReads,
} from "./social/leaderboards/createConvexLeaderboardReads.js";
export { createConvexPresenceSync } from "./social/presence/createConvexPresenceSync.js";
export {
  type ConvexPresenceFunctions,
  createConvexPresenceTransport,
} from "./social/presence/createConvexPresenceTransport.js";
