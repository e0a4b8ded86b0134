export { decodeAroundObjects, decodeValue, EncodedValue, encodeValue } from "../codec/valueCodec.js";
export { exportWorld, importWorld } from "../persist/exportWorld.js";
export { FAR_PREFIX } from "../persist/farChunks.js";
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
