export { DEFAULT_MAX_PAYLOAD_BYTES } from "@jgengine/ws";
export {
  createGameWsServer,
  DEFAULT_HEARTBEAT_INTERVAL_MS,
  DEFAULT_MAX_CONNECTIONS,
  type GameWsServer,
  type GameWsServerOptions,
} from "./createGameWsServer.js";
export * from "./createWorldGameServer.js";
export * from "./guestAuth.js";
export * from "./installShutdownHook.js";
export * from "./listen.js";
export * from "./memoryWorldPersistence.js";
export type { RecordingFolderOptions } from "./recording/createRecordings.js";
export { fileWorldPersistence } from "./store/fileWorldPersistence.js";
export { fileWorldStore } from "./store/fileWorldStore.js";
