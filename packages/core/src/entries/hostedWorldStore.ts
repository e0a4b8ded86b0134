export { decodeValue, encodeValue } from "../codec/valueCodec.js";
export { exportWorld, importWorld } from "../persist/exportWorld.js";
export { rowsOfSnapshot, snapshotOfRows } from "../persist/storedRows.js";
export type {
  FarChunkStore,
  HostedWorldRecord,
  HostedWorldStore,
  StoredRow,
  StoredWorld,
  SyncHostedWorldStore,
  WorldClaim,
  WorldClaimant,
  WorldCommit,
  WorldPersistence,
} from "../persist/worldStore.js";
