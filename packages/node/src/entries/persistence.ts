export { memoryPersistence } from "@jgengine/core/host";
export { memoryWorldPersistence } from "../memoryWorldPersistence.js";
export { type FilePersistence, filePersistence } from "../store/filePersistence.js";
