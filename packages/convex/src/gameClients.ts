export { type ConvexGameApi, defaultConvexGameApi, randomConvexPlayerId } from "./client/convexGameApi.js";
export { type ConvexGameClient, type ConvexGameTransportConfig, watchConvexQuery } from "./client/convexGameClient.js";
export { createConvexFeedWrites, createConvexGameFeeds } from "./client/createConvexGameFeeds.js";
export { createConvexGameTransport } from "./client/createConvexGameTransport.js";
export { createConvexChatSync } from "./social/chat/createConvexChatSync.js";
export {
  type ConvexLeaderboardReads,
  createConvexLeaderboardReads,
} from "./social/leaderboards/createConvexLeaderboardReads.js";
export { createConvexPresenceSync } from "./social/presence/createConvexPresenceSync.js";
