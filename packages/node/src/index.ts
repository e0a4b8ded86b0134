export { DEFAULT_MAX_PAYLOAD_BYTES } from "@jgengine/ws";
export {
  createGameWsServer,
  DEFAULT_HEARTBEAT_INTERVAL_MS,
  DEFAULT_MAX_CONNECTIONS,
  type GameWsServer,
  type GameWsServerOptions,
} from "./createGameWsServer.js";
export * from "./createWorldGameServer.js";
export * from "./entries/persistence.js";
export * from "./guestAuth.js";
export * from "./installShutdownHook.js";
export * from "./listen.js";
export { jsonLogger, type LogFields, type Logger } from "./monitoring/logger.js";
export type { RequestHandler } from "./monitoring/monitorRoutes.js";
export type { Readiness } from "./monitoring/readiness.js";
export type { MonitoringOptions } from "./monitoring/serverMonitor.js";
export type { RecordingFolderOptions } from "./recording/createRecordings.js";
export { fileWorldPersistence } from "./store/fileWorldPersistence.js";
export { fileWorldStore } from "./store/fileWorldStore.js";
export { listFileWorlds } from "./store/listFileWorlds.js";
