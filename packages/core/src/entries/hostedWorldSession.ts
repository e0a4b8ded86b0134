export {
  createHostedWorldSession,
  createHostedWorldSessionAsync,
  type HostedWorldSession,
  type HostedWorldSessionOptions,
} from "../host/hostedWorldSession.js";
export type { HostedWorldSync } from "../net/worldMirror.js";
export { asyncMemoryWorldStore, memoryWorldStore } from "../persist/memoryWorldStore.js";
export type { HostedWorldRecord, HostedWorldStore, SyncHostedWorldStore } from "../persist/worldStore.js";
