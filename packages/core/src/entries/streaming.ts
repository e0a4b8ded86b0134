export * from "../game/defineStreaming.js";
export type { Streaming, StreamingConfig } from "../world/streaming/createStreaming.js";
export type { ChunkToGenerate, GeneratedObject } from "../world/streaming/generateChunk.js";
export type { StoredThings } from "../world/streaming/migrateChunk.js";
