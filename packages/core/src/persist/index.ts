export { decodeValue, encodeValue } from "../codec/valueCodec.js";
export { rowsOfSnapshot, snapshotOfRows } from "./storedRows.js";
export type {
  HostedWorldRecord,
  HostedWorldStore,
  StoredRow,
  SyncHostedWorldStore,
  WorldCommit,
  WorldPersistence,
} from "./worldStore.js";
