export { type ConvexBackend, type ConvexBackendOptions, createConvexBackend } from "./client/createConvexBackend.js";
export * from "./gameClients.js";
export type { ConvexHostedApi } from "./hosted/hostedLink.js";
export {
  type ConvexMultiplayerOptions,
  type ConvexMultiplayerSession,
  resolveConvexMultiplayer,
} from "./hosted/resolveConvexMultiplayer.js";
export * from "./hostedServer.js";
export {
  type ConvexSaveBackendOptions,
  type ConvexSaveFunctions,
  createConvexSaveBackend,
  defaultConvexSaveFunctions,
} from "./saves/createConvexSaveBackend.js";
export * from "./server.js";
export { type ConvexChatFunctions, createConvexChatTransport } from "./social/chat/createConvexChatTransport.js";
export {
  type ConvexPresenceFunctions,
  createConvexPresenceTransport,
} from "./social/presence/createConvexPresenceTransport.js";
