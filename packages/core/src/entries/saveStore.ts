export { indexedDbSaveBackend } from "../persist/indexedDbSaveBackend.js";
export {
  type KeyValueStorage,
  localStorageSaveBackend,
  memorySaveBackend,
  type SaveBackend,
} from "../persist/saveBackend.js";
export type { SaveStatus } from "../persist/saveSlots.js";
export { createSaveStore, type SaveStore, type SaveStoreConfig } from "../persist/saveStore.js";
