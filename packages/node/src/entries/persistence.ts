export { memoryPersistence } from "@jgengine/core/host";
export { memoryWorldPersistence } from "../memoryWorldPersistence.js";
